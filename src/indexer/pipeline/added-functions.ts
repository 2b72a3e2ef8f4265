import { hasNamespaces } from '../../languages/language.ts';
import { parsingOf } from '../../languages/paths.ts';
import { type Facts, FLAG } from '../../model/facts.ts';
import { missingNameKey, type ReadKey } from '../../resolve/reads.ts';

const topLevelOf = ({ definitions }: Facts) =>
  definitions.filter(({ parent, flags }) => parent === 0 && flags & FLAG.member);

/**
 * If all that other files can see of an edit is new top-level functions, it matters only to those that sought such a name
 * and missed it. This gives their reads, and else nothing.
 */
export async function readsOutdatedByAdding(
  path: string,
  text: string,
  before: Facts,
  after: Facts,
): Promise<ReadKey[] | undefined> {
  const language = parsingOf(path)?.language;
  const old = topLevelOf(before);
  // Namespaces are searched in other ways, and a module that only assigns to its exports is read as one value.
  if (!language || hasNamespaces(language) || old.every(({ flags }) => flags & FLAG.assigned)) return undefined;
  const known = new Set(old.map(({ name }) => name));
  const added = topLevelOf(after).filter(({ name }) => !known.has(name));
  const isPlain = ({ kind, name, flags }: (typeof added)[number]) =>
    kind === 'function' && /^[\p{L}_$]/u.test(name) && !(flags & FLAG.assigned);
  if (added.length === 0 || !added.every(isPlain)) return undefined;
  const names = new Set(added.map(({ name }) => name));
  const { surfaceWithout } = await import('../../extract/extract-facts.ts');
  return (await surfaceWithout(path, text, names)) === before.surface ? [...names].map(missingNameKey) : undefined;
}
