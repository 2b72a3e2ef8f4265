import { hasOverloads, hasSeparateMethods } from '../languages/language.ts';
import { containerShape, isWrapperMethod } from '../languages/library.ts';
import { FLAG, holdsMethods, isFunction, isVariable } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import { containerOf } from './containers.ts';
import type { Context } from './context.ts';
import { bindingsOf, substitute } from './generics.ts';
import { namespaceMember } from './globals.ts';
import { heirMember } from './heirs.ts';
import { inheritedMember } from './inheritance.ts';
import { basesOf, extensionsNamed, lineageOf, partsOf } from './lineage.ts';
import { moduleMember, notFound, parentModule, scopeMember } from './modules.ts';
import { isOpened } from './opened.ts';
import { fitOf } from './overloads.ts';
import { valuesOfShapes } from './shapes.ts';
import { linkToEntities } from './targets.ts';
import { unify, withExtension } from './unify.ts';
import { entitiesAt, type Entity, idOf } from './units.ts';
import {
  FUNCTION,
  gather,
  holdsOurs,
  type Instance,
  instanceOf,
  isFound,
  type Link,
  linkToValues,
  mergeLinks,
  NOWHERE,
  outside,
  UNKNOWN,
  type Value,
  type Values,
} from './values.ts';

/** Static methods that are called as if they were methods of their first parameter. */
export function extensionMethods(context: Context, receiver: Value, name: string): Link {
  if (!hasOverloads(context.language)) return NOWHERE;
  const candidates = context
    .providers(PROVIDED.extensionMethod(context.home.family, name))
    .flatMap((unit) => unit.entities.filter((entity) => entity.name === name && entity.flags & FLAG.extends));
  const visible = candidates.filter((entity) => {
    const [first] = entitiesAt(entity.unit, entity.parameters);
    return (
      first !== undefined &&
      isOpened(context, entity.outer?.outer?.qualified ?? '', entity.outer?.qualified) &&
      fitOf(context, [receiver], first) >= 0
    );
  });
  return mergeLinks(
    visible.map((entity) => {
      const [first] = entitiesAt(entity.unit, entity.parameters);
      const bindings = new Map<Entity, Values>();
      if (first?.type !== undefined) unify(context, context.typeOf(entity.unit, first.type), [receiver], bindings);
      return linkToEntities(context, [entity], { bindings });
    }),
  );
}

/** A member of a base that is a type argument (`impl<T> Deref for Guard<T>`), or that is outside and has been extended. */
function forwardedMember(context: Context, self: Instance, name: string): Link {
  const bases = partsOf(context, self.of).flatMap((part) => {
    const others = basesOf(context, part).filter(
      ({ is }) => is === 'given' || (is === 'outside' && part.kind === 'extension'),
    );
    return others.length > 0 ? substitute(others, withExtension(context, part, self, bindingsOf(context, self))) : [];
  });
  const links = bases.map((base) => {
    if (base.is === 'outside') return outsideMember(context, base, name);
    return base.is === 'instance' ? inheritedMember(context, base, name) : NOWHERE;
  });
  return mergeLinks(links.filter(({ targets }) => targets.length > 0));
}

/** A member that an object literal has from a module that is spread into it. */
function spreadMember(context: Context, { kind, unit, bases = [] }: Entity, name: string): Link {
  const modules =
    kind === 'object' ? bases.flatMap((id) => context.valuesOf(unit, id)).filter((base) => base.is === 'module') : [];
  const links = modules.map(({ paths }) =>
    context.once(context.forwarded, `${paths[0]}\0${name}`, NOWHERE, () => moduleMember(context, paths, name)),
  );
  return links.findLast((link) => isFound(link) && !link.missing) ?? NOWHERE;
}

function instanceMember(context: Context, self: Instance, name: string): Link {
  const link = inheritedMember(context, self, name);
  if (isFound(link)) return link;
  const extension = extensionMethods(context, self, name);
  if (isFound(extension)) return extension;
  const lent = heirMember(context, self, name);
  if (isFound(lent)) return lent;
  const forwarded = forwardedMember(context, self, name);
  if (forwarded.targets.length > 0) return forwarded;
  const spread = spreadMember(context, self.of, name);
  if (isFound(spread)) return spread;
  const inherited = self.sort === 'super' && lineageOf(context, self.of).length === 1;
  const ofContainer =
    hasSeparateMethods(context.language) && containerShape(context.library, name) && containerOf(context, self);
  if (inherited || ofContainer || isWrapperMethod(context.library, name)) return linkToValues(outside(name));
  const owner = holdsMethods(self.of) && self.of.kind !== 'object' ? idOf(self.of) : undefined;
  return {
    targets: [],
    others: UNKNOWN,
    missing: { name, member: true, owner, certain: self.of.kind === 'interface' },
  };
}

const unknownMember = (name: string): Link => ({ targets: [], others: UNKNOWN, missing: { name, member: true } });

function outsideMember(context: Context, object: Value & { is: 'outside' }, name: string): Link {
  if (object.doubtful || object.name === FUNCTION || context.library.carriers.has(object.name))
    return unknownMember(name);
  const role = context.library.types.get(object.name);
  if (object.args[1] && role === 'record') return linkToValues(object.args[1]);
  const field =
    object.args.length > 0 && valuesOfShapes(context, context.library.fields.get(name), { subject: () => [object] });
  if (field) return linkToValues(field);
  const extensions = context.language.topLevel === 'folder' ? [] : extensionsNamed(context, context.home, object.name);
  const added = extensions.filter(
    ({ unit, owner }) => owner !== undefined && context.linkOf(unit, owner).targets.length === 0,
  );
  const link = mergeLinks([
    linkToEntities(
      context,
      added.flatMap((extension) => extension.members?.get(name) ?? []),
    ),
    extensionMethods(context, object, name),
  ]);
  if (isFound(link)) return link;
  const bases = added.flatMap((extension) => basesOf(context, extension));
  const provided = mergeLinks(
    bases.flatMap((base) => (base.is === 'instance' ? inheritedMember(context, base, name) : [])),
  );
  if (isFound(provided)) return provided;
  return linkToValues(holdsOurs([object]) ? [{ is: 'outside', name, args: [], doubtful: true }] : outside(name));
}

function staticMember(context: Context, entity: Entity, name: string): Link {
  if (entity.kind === 'namespace') {
    if (name === context.language.moduleNames?.parent) return linkToValues(parentModule(context, entity, name));
    const link = scopeMember(context, entity, name);
    return isFound(link) ? link : { ...notFound(context, name), others: UNKNOWN };
  }
  if (isFunction(entity) || isVariable(entity)) {
    const own = entity.members?.get(name);
    if (own) return linkToEntities(context, own);
    if (entity.decorated === undefined) return linkToValues(outside(name));
    const replacements = context.valuesOf(entity.unit, entity.decorated).filter(({ is }) => is === 'instance');
    return mergeLinks(
      (replacements.length > 0 ? replacements : UNKNOWN).map((value) => memberOf(context, value, name)),
    );
  }
  const types =
    entity.kind === 'type' && entity.type !== undefined
      ? context.typeOf(entity.unit, entity.type)
      : [instanceOf(entity, 'exact')];
  // `type A = typeof A` leads back to an alias, and would do so for ever.
  if (types.some((type) => type.is === 'defined' && type.entity.kind === 'type')) return unknownMember(name);
  return mergeLinks(
    types.map((type) => memberOf(context, type.is === 'instance' ? { ...type, sort: 'static' } : type, name)),
  );
}

export function memberOf(context: Context, object: Value, name: string): Link {
  switch (object.is) {
    case 'instance':
      return instanceMember(context, object, name);
    case 'module':
      return moduleMember(context, object.paths, name);
    case 'outside':
      return outsideMember(context, object, name);
    case 'defined':
      return object.self && holdsMethods(object.entity) && object.self.of === object.entity
        ? instanceMember(
            context,
            context.language.members === 'message' ? { ...object.self, classSide: true } : object.self,
            name,
          )
        : staticMember(context, object.entity, name);
    case 'namespace': {
      const link = namespaceMember(context, object.name, name);
      if (isFound(link)) return link;
      // A repository may add a few names to the global namespace, or to the library's own.
      const isShared = !object.name || context.library.builtins.has(object.name);
      return isShared ? { ...notFound(context, name), missing: undefined } : notFound(context, name);
    }
    default: {
      const bounds = object.is === 'given' ? boundsOf(context, object.entity) : [];
      if (bounds.length > 0) return mergeLinks(bounds.map((bound) => memberOf(context, bound, name)));
      return unknownMember(name);
    }
  }
}

/** What is known of a type parameter that no argument has replaced. */
export function boundsOf(context: Context, parameter: Entity): Values {
  if (parameter.kind !== 'type_parameter') return [];
  const ids = parameter.type === undefined ? parameter.values : [parameter.type];
  return gather(ids, (id) => context.typeOf(parameter.unit, id)).filter(({ is }) => is !== 'given');
}
