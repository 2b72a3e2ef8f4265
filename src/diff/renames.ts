import { MODULE } from '../model/graph.ts';
import type { OutlineSymbol } from '../model/outline.ts';
import { lastWord, ownerName } from '../model/symbol-id.ts';
import type { SymbolEdit } from './symbol-edit.ts';

interface EditedFile {
  newPath?: string;
  symbols: SymbolEdit[];
}

interface Candidate {
  file: EditedFile;
  edit: SymbolEdit;
  symbol: OutlineSymbol;
  /** The names and bodies of the symbols inside it, which are all that a class may have to be known by. */
  members: string;
  /** The words of its text. */
  words: ReadonlySet<string>;
}

/** An edited symbol under a new name must keep this share of the words of both texts. */
const SIMILAR = 0.6;
/** Beyond this many pairs in one file, only identical code is matched. */
const MOST_PAIRS = 10_000;

const depthOf = ({ edit }: Candidate) => edit.name.split('.').length;

function similarity(a: Candidate, b: Candidate): number {
  const shared = a.words.intersection(b.words).size;
  return shared / Math.max(1, a.words.size + b.words.size - shared);
}

/**
 * Turns a removal and an addition into one rename or move where they are the same code. `wordsOf` has the words of
 * each such symbol's text.
 */
export function joinRenames(files: readonly EditedFile[], wordsOf: ReadonlyMap<SymbolEdit, Set<string>>): void {
  const candidates = files.flatMap((file) => {
    const inside = Map.groupBy(file.symbols, ({ name }) => ownerName(name));
    return file.symbols.flatMap((edit): Candidate[] => {
      const symbol = edit.kind === 'removed' ? edit.before : edit.kind === 'added' ? edit.after : undefined;
      if (!symbol || edit.name === MODULE) return [];
      const members = (inside.get(edit.name) ?? []).map(({ name }) => lastWord(name)).join();
      return [{ file, edit, symbol, members, words: wordsOf.get(edit) ?? new Set() }];
    });
  });
  const joined = new Set<SymbolEdit>();
  const newOwner = new Map<string, string>();
  const idOf = ({ edit }: Candidate, name = edit.name) => `${edit.path}#${name}`;
  const join = (gone: Candidate, come: Candidate) => {
    Object.assign(gone.edit, {
      kind: 'renamed',
      to: { path: come.edit.path, name: come.edit.name },
      after: come.symbol,
      node: gone.edit.node ?? come.edit.node,
    });
    joined.add(gone.edit).add(come.edit);
    newOwner.set(idOf(gone), idOf(come));
  };
  const place = (one: Candidate) => {
    const owner = ownerName(one.edit.name) ?? '';
    return (
      newOwner.get(idOf(one, owner)) ??
      `${one.edit.kind === 'removed' ? (one.file.newPath ?? '') : one.edit.path}#${owner}`
    );
  };
  const code = ({ symbol, members }: Candidate) => `${symbol.kind} ${symbol.head} ${symbol.body} ${members}`;

  for (const [, level] of [...Map.groupBy(candidates, depthOf)].sort(([a], [b]) => a - b)) {
    const groups = (keyOf: (one: Candidate) => string) =>
      [
        ...Map.groupBy(
          level.filter(({ edit }) => !joined.has(edit)),
          keyOf,
        ).values(),
      ].map((group) => ({
        gone: group.filter(({ edit }) => edit.kind === 'removed'),
        come: group.filter(({ edit }) => edit.kind === 'added'),
      }));
    const keys = [
      (one: Candidate) => `${place(one)} ${lastWord(one.edit.name)}`,
      (one: Candidate) => `${lastWord(one.edit.name)} ${code(one)}`,
      (one: Candidate) => `${place(one)} ${code(one)}`,
    ];
    for (const { gone, come } of keys.values().flatMap(groups)) {
      if (gone[0] && come[0] && gone.length === 1 && come.length === 1) join(gone[0], come[0]);
    }
    const loosely = [(one: Candidate) => `${place(one)} ${one.symbol.kind}`, (one: Candidate) => one.edit.name];
    for (const { gone, come } of loosely.values().flatMap(groups)) {
      if (gone.length * come.length > MOST_PAIRS) continue;
      const pairs = gone.flatMap((a) => come.map((b) => ({ a, b, score: similarity(a, b) })));
      for (const { a, b, score } of pairs.sort((x, y) => y.score - x.score)) {
        if (score >= SIMILAR && !joined.has(a.edit) && !joined.has(b.edit)) join(a, b);
      }
    }
  }
  for (const file of files) file.symbols = file.symbols.filter((edit) => edit.kind !== 'added' || !joined.has(edit));
}

/** The words of a symbol's text, its own name apart. */
export function wordsIn(text: readonly string[], { name, line, endLine }: OutlineSymbol): Set<string> {
  const words = new Set(
    text
      .slice(line - 1, endLine)
      .join('\n')
      .match(/[\p{L}\d_$]+/gu),
  );
  words.delete(lastWord(name));
  return words;
}
