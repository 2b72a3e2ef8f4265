import { isGone, type SymbolEdit } from '../../diff/symbol-edit.ts';
import { conventionsOf, languageOf } from '../../languages/paths.ts';
import { IMPORTS, LAMBDA } from '../../model/facts.ts';
import { type FileGraph, MODULE, type Use } from '../../model/graph.ts';
import { lastWord, ownerName, splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { descendantsOf, holderOf } from '../graph/family.ts';
import type { Edits } from './edits.ts';
import { fateOf, memberVerdict } from './gone.ts';
import { Overlay, overlayOf } from './overlay.ts';
import { type Site, VERBS, type Verdict } from './site.ts';
import { lostIn } from './suspects.ts';

const verbOf = ({ relation }: Pick<Use, 'relation'>) => (relation === IMPORTS ? 'imports' : VERBS[relation]);
const pastesImports = (path: string) => conventionsOf({ language: languageOf(path) }).pastesImports === true;
const onLine = <Item extends { line: number }>(items: readonly Item[]) => {
  const byLine = Map.groupBy(items, ({ line }) => line);
  return (line: number) => byLine.get(line) ?? [];
};

/** One text, resolved among the files as they were and as they will be. */
interface Pair {
  edits: Edits;
  path: string;
  was: FileGraph;
  now: FileGraph;
  /** Whether a file was included and its successor is not. The graph links names across all headers regardless. */
  losesSight: (old: string, successor: string) => boolean;
}

/** The imports that led to a file, and lead nowhere now that it or their own file is gone or moved. */
function deadImports({ edits, path, was, now }: Pair) {
  const moves = (some: string) => ['deleted', 'renamed'].includes(edits.file(some)?.status ?? 'modified');
  const [before, after] = [onLine(was.imports), onLine(now.imports)];
  const byFolder = conventionsOf({ language: languageOf(path) }).importsFolders;
  return was.imports.filter(({ path: target, line }) => {
    const isOther = (record: { path: string }) => !before(line).some((old) => old.path === record.path);
    const leadsOn = after(line).some((record) => byFolder || record.path === target || isOther(record));
    return !leadsOn && (moves(target) || moves(path));
  });
}

/** What became of a use that has lost its target. `heirs` are the new targets of its line. */
function verdictOn(pair: Pair, use: Use, heirs: readonly Use[], isMissing: boolean): Verdict | undefined {
  const { edits } = pair;
  const { path, name } = splitSymbolId(use.to);
  const file = edits.file(path);
  const edit = edits.named(lastWord(name)).find((one) => one.path === path && one.name === name && one.before);
  const newId = edit?.to && symbolId(edit.to.path, edit.to.name);
  const isUnseen = edit?.to !== undefined && pair.losesSight(path, edit.to.path);
  if (heirs.some(({ to }) => to === newId) && !isUnseen) return undefined;
  const heir = heirs.find(({ to }) => lastWord(splitSymbolId(to).name) === lastWord(name))?.to;
  if (ownerName(name) !== undefined)
    return file && edit && isGone(edit) ? memberVerdict(edits, file, edit, verbOf(use), heir) : undefined;
  // A name that is neither resolved nor missing now comes from a library, or from the language.
  if (!isUnseen && (heir !== undefined || !isMissing)) return undefined;
  const fate = (file && fateOf(file, edit)) ?? 'which can no longer be reached this way';
  return { uses: use.to, why: `${verbOf(use)} ${name === MODULE ? path : name}, ${fate}`, misfit: true };
}

function lostTargets(pair: Pair): Site[] {
  const { edits, path, was, now } = pair;
  const dead = deadImports(pair);
  const [before, after] = [onLine(was.uses), onLine(now.uses)];
  const [missedBefore, missed] = [onLine(was.unresolved), onLine(now.unresolved)];
  const deadTargets = new Set(dead.flatMap((record) => [record.path, ...record.names.map(({ to }) => to)]));
  const sites = was.uses.flatMap((use) => {
    const { from, line, to, confidence } = use;
    if (after(line).some((one) => one.to === to)) return [];
    const heirs = after(line).filter((one) => !before(line).some((old) => old.to === one.to));
    const isMissing =
      deadTargets.has(to) ||
      deadTargets.has(splitSymbolId(to).path) ||
      missed(line).some(({ name }) => name !== LAMBDA && !missedBefore(line).some((old) => old.name === name));
    const verdict = verdictOn(pair, use, heirs, isMissing);
    return verdict ? edits.siteAfter(path, from, line, { confidence, ...verdict }) : [];
  });
  for (const { path: target, line, names } of dead) {
    if (names.some(({ to }) => to !== undefined)) continue;
    const file = edits.file(target);
    const fate = (file && fateOf(file)) ?? 'by a path that no longer leads there';
    const verdict = { uses: symbolId(target, MODULE), why: `imports ${target}, ${fate}`, misfit: true };
    sites.push(edits.siteAfter(path, MODULE, line, verdict));
  }
  return sites;
}

/** A file's uses of what it has itself lost. Its new text does not hold their targets on either side. */
function ownLosses({ edits, path, now }: Pair, file: FileReading): Site[] {
  const { graph } = edits;
  const gone = Map.groupBy(lostIn(file).filter(isGone), ({ name }) => lastWord(name));
  const isSoughtOn = (owner: string | undefined, { name }: SymbolEdit) => {
    const type = holderOf(graph, file, name);
    return type !== undefined && [type, ...descendantsOf(graph, type)].some((one) => graph.symbol(one).id === owner);
  };
  return now.unresolved.flatMap((use) =>
    (gone.get(use.name) ?? []).flatMap((edit) => {
      const why = `${verbOf(use)} ${edit.name}, ${fateOf(file, edit)}`;
      const verdict =
        ownerName(edit.name) === undefined
          ? !use.member && { uses: symbolId(edit.path, edit.name), why, misfit: true }
          : isSoughtOn(use.owner, edit) && memberVerdict(edits, file, edit, verbOf(use));
      return verdict ? edits.siteAfter(path, use.from, use.line, verdict) : [];
    }),
  );
}

/** For each file, all that it includes at any distance. */
async function inclusionsIn(overlay: Overlay, { graph, files }: Edits) {
  const paths = files.flatMap(({ oldPath, newPath }) => [oldPath ?? [], newPath ?? []].flat());
  const changed = await overlay.resolve(paths.filter(pastesImports));
  return (start: string) => {
    const included = new Set([start]);
    for (const path of included)
      for (const record of changed.get(path)?.imports ?? graph.importsOf(path)) included.add(record.path);
    return included;
  };
}

/**
 * The uses and imports in these files that the change leaves without a target. Each file's new text is resolved among
 * the other files as they were, and again as they will be. So the side on which the index stands cannot matter.
 */
export async function strandedUses(edits: Edits, suspects: readonly string[]): Promise<Site[]> {
  const { snapshot } = edits;
  const [before, after] = [overlayOf(snapshot, edits.files, 'before'), overlayOf(snapshot, edits.files, 'after')];
  const paths = suspects.flatMap((path) => edits.pathAfter(path) ?? []);
  const untouched = await before.resolve(paths.filter((path) => !edits.file(path)));
  const [included, includes] = [await inclusionsIn(before, edits), await inclusionsIn(after, edits)];
  const sites: Site[] = [];
  for (const [path, now] of await after.resolve(paths)) {
    const file = edits.file(path);
    let was = untouched.get(path);
    if (file?.texts) {
      const mixed = new Overlay(snapshot, before);
      mixed.put(file.oldPath ?? path, file.texts.after);
      [was] = (await mixed.resolve([file.oldPath ?? path])).values();
    }
    if (!was) continue;
    const losesSight = (old: string, successor: string) =>
      pastesImports(path) && included(file?.oldPath ?? path).has(old) && !includes(path).has(successor);
    const pair = { edits, path, was, now, losesSight };
    sites.push(...lostTargets(pair), ...(file ? ownLosses(pair, file) : []));
  }
  return sites;
}
