import { PROVIDED, qualify } from '../model/provided.ts';
import type { Context } from './context.ts';
import { throughIncludes } from './includes.ts';
import { arityOfType, definitionsNamed, isOpen, mainPart, nearest } from './namespaces.ts';
import { linkToEntities } from './targets.ts';
import type { Entity } from './units.ts';
import { type Link, linkToValues, NOWHERE } from './values.ts';

export function globalsNamed(context: Context, qualified: string): readonly Entity[] {
  return context.once(context.globals, qualified, [], () => {
    const all = definitionsNamed(context, qualified);
    if (all.length === 0) return all;
    if (context.language.topLevel === 'includes') return throughIncludes(context, all);
    return [...Map.groupBy(all, arityOfType).values()].flatMap(
      (alike) => mainPart(alike.filter(isOpen)) ?? nearest(alike, context.home.path),
    );
  });
}

export function namespaceMember(context: Context, namespace: string, name: string): Link {
  const qualified = qualify(namespace, name);
  const entities = globalsNamed(context, qualified);
  if (entities.length > 0) return linkToEntities(context, entities);
  const exists = context.providerPaths(PROVIDED.namespace(context.home.family, qualified)).length > 0;
  return exists ? linkToValues([{ is: 'namespace', name: qualified }]) : NOWHERE;
}
