import { testRoleOf } from '../languages/paths.ts';
import { FLAG, holdsMethods } from '../model/facts.ts';
import { PROVIDED } from '../model/provided.ts';
import type { Context } from './context.ts';
import { thisValues } from './lineage.ts';
import { companionsOf } from './locations.ts';
import { memberOf } from './members.ts';
import { notFound, scopeMember } from './modules.ts';
import type { Entity } from './units.ts';
import { isFound, type Link, mergeLinks, NOWHERE, UNKNOWN } from './values.ts';

const fixturesIn = (link: Link, asker: Entity): Link => ({
  targets: link.targets.filter(({ entity }) => entity.flags & FLAG.fixture && entity !== asker),
  others: [],
});

function* fixturePlaces(context: Context, asker: Entity, name: string): Generator<Link> {
  const { language, path, module, family } = asker.unit;
  for (let scope: Entity | undefined = asker; scope; scope = scope.outer) {
    if (holdsMethods(scope))
      yield mergeLinks(thisValues(context, scope).map((value) => memberOf(context, value, name)));
  }
  yield scopeMember(context, module, name);
  for (const other of companionsOf(context, language, path)) {
    const unit = context.unit(other);
    yield unit ? scopeMember(context, unit.module, name) : NOWHERE;
  }
  // A plug-in's fixtures are seen everywhere. Those of tests and of the files above are not.
  const plugins = context
    .providerPaths(PROVIDED.fixture(family, name))
    .filter((other) => testRoleOf(other) !== 'test' && !companionsOf(context, language, other).includes(other));
  yield mergeLinks(
    plugins.flatMap((other) => context.unit(other) ?? []).map((unit) => scopeMember(context, unit.module, name)),
  );
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function linkOfFixture(context: Context, asker: Entity, name: string): Link {
  for (const place of fixturePlaces(context, asker, name)) {
    const link = fixturesIn(place, asker);
    if (isFound(link)) return link;
  }
  const link = notFound(context, name);
  return link.missing ? { ...link, others: UNKNOWN } : link;
}
