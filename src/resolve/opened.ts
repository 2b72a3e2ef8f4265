import { posix } from 'node:path';
import type { ProjectScope } from '../languages/language.ts';
import { PROVIDED } from '../model/provided.ts';
import { lastWord } from '../model/symbol-id.ts';
import type { Context } from './context.ts';
import { namespaceMember } from './globals.ts';
import { valuesOfLink } from './targets.ts';
import type { Unit } from './units.ts';
import type { Values } from './values.ts';

const projectOf = (context: Context, { language }: Unit, path: string): ProjectScope | undefined =>
  context.lookUp(`project ${language.id} ${posix.dirname(path)}`, (files) => language.projectOf?.(path, files));

/** The namespaces and types that are open in all the files of a unit's project. */
export function openedByProject(context: Context, unit: Unit): Values {
  const project = unit.language.projectOf && projectOf(context, unit, unit.path);
  if (!project) return [];
  return context.once(context.opened, project.folder, [], () => {
    const openers = context
      .providerPaths(PROVIDED.opener(unit.family))
      .filter((path) => path.startsWith(project.folder) && projectOf(context, unit, path)?.folder === project.folder)
      .flatMap((path) => context.unit(path) ?? []);
    return [
      ...openers.flatMap((opener) => (opener.module.bases ?? []).flatMap((id) => context.valuesOf(opener, id))),
      ...project.opens.flatMap((name) =>
        valuesOfLink(context, namespaceMember(context, name.split('.').slice(0, -1).join('.'), lastWord(name))),
      ),
    ];
  });
}

/** Whether the file that is being resolved lies in a namespace or opens it, or else opens the type `holder`. */
export function isOpened(context: Context, namespace: string, holder: string | undefined): boolean {
  const { home } = context;
  const scopes = home.entities.filter(({ kind }) => kind === 'module' || kind === 'namespace');
  if (!namespace || scopes.some(({ qualified }) => `${qualified}.`.startsWith(`${namespace}.`))) return true;
  const own = scopes.flatMap(({ opens = [] }) => opens.flatMap((id) => context.valuesOf(home, id)));
  return [...own, ...openedByProject(context, home)].some((value) =>
    value.is === 'namespace' ? value.name === namespace : value.is === 'defined' && value.entity.qualified === holder,
  );
}
