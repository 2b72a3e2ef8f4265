import { MODULE } from '../model/graph.ts';
import type { ChangeKind } from '../model/impact.ts';
import { bindingsOf, type Outline, type OutlineSymbol, type OutlineUse } from '../model/outline.ts';
import { sure } from '../model/sure.ts';
import { lastWord, ownerName } from '../model/symbol-id.ts';
import type { SymbolEdit } from './symbol-edit.ts';
import type { Versions } from './versions.ts';

const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[)|<!--)/;

/** The 1-based lines of each side that the change touches, blank ones apart. */
function touchedLines(versions: Versions): { before: number[]; after: number[] } {
  const { indexed, kept } = versions;
  const [here, there] = indexed === 'before' ? [versions.before, versions.after] : [versions.after, versions.before];
  const arrived = new Uint8Array(there.length);
  for (const at of kept) if (at >= 0) arrived[at] = 1;
  const mine = here.flatMap((line, at) => (kept[at] === -1 && line.trim() ? at + 1 : []));
  const theirs = there.flatMap((line, at) => (arrived[at] === 0 && line.trim() ? at + 1 : []));
  return indexed === 'before' ? { before: mine, after: theirs } : { before: theirs, after: mine };
}

/** The innermost symbol at each of these lines. The comment just above a symbol is a part of it. */
function namesAt({ symbols }: Outline, text: readonly string[], lines: readonly number[]): string[] {
  const names = Array.from({ length: text.length + 1 }, () => MODULE);
  for (const { name, line, endLine } of symbols.toSorted((a, b) => b.endLine - b.line - (a.endLine - a.line))) {
    let first = line;
    while (first > 1 && COMMENT.test(text[first - 2] ?? '')) first -= 1;
    if (name !== MODULE) names.fill(name, first, endLine + 1);
  }
  return lines.map((line) => names[line] ?? MODULE);
}

/** Types whose fields changed order, which moves the arguments of a generated constructor and an enum's values. */
function reordered(before: Outline, after: Outline): Set<string | undefined> {
  const fields = ({ symbols }: Outline) => symbols.flatMap(({ kind, name }) => (kind === 'field' ? name : []));
  const [was, now] = [new Set(fields(before)), new Set(fields(after))];
  const [first, second] = [[...was].filter((name) => now.has(name)), [...now].filter((name) => was.has(name))];
  return new Set(first.filter((name, at) => second[at] !== name).map(ownerName));
}

function kindOfChange(before: OutlineSymbol, after: OutlineSymbol): ChangeKind | undefined {
  if (before.head !== after.head || before.kind !== after.kind || before.exported !== after.exported)
    return 'signature';
  if (
    before.access !== after.access ||
    before.late !== after.late ||
    JSON.stringify(before.signatures) !== JSON.stringify(after.signatures)
  )
    return 'signature';
  return before.body === after.body ? undefined : 'body';
}

/** What became of each symbol of one file. Renames are still a removal and an addition here. */
export function compareOutlines(
  paths: { oldPath?: string; newPath?: string },
  before: Outline,
  after: Outline,
  versions: Versions,
): { symbols: SymbolEdit[]; onlyImports: boolean } {
  const path = sure(paths.oldPath ?? paths.newPath);
  const touched = touchedLines(versions);
  const edited = new Set([
    ...namesAt(before, versions.before, touched.before),
    ...namesAt(after, versions.after, touched.after),
  ]);
  const importsChanged = [...bindingsOf(before).keys()].sort().join() !== [...bindingsOf(after).keys()].sort().join();
  const shuffled = reordered(before, after);
  const later = new Map(after.symbols.map((symbol) => [symbol.name, symbol]));
  const symbols: SymbolEdit[] = [];
  let onlyImports = false;
  let byWord: Map<string, OutlineUse[]> | undefined;
  const membersUsed = () =>
    (byWord ??= Map.groupBy(
      before.uses.filter(({ member }) => member),
      ({ name }) => name,
    ));

  for (const was of before.symbols) {
    const now = later.get(was.name);
    later.delete(was.name);
    let kind = now ? kindOfChange(was, now) : 'removed';
    if (was.name === MODULE && !kind && importsChanged) {
      kind = 'body';
      onlyImports = true;
    }
    if (shuffled.has(was.name)) kind ??= 'body';
    if (edited.has(was.name)) kind ??= 'comment';
    const passedOn =
      kind === 'removed' &&
      membersUsed()
        .get(lastWord(was.name))
        ?.some(({ line }) => was.line <= line && line <= was.endLine);
    if (kind) symbols.push({ kind, path, name: was.name, before: was, after: now, ...(passedOn && { passedOn }) });
  }
  for (const now of later.values())
    symbols.push({ kind: 'added', path: paths.newPath ?? path, name: now.name, after: now });
  return { symbols, onlyImports };
}
