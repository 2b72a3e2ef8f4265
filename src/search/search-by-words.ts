import type { GraphSymbol } from '../model/graph.ts';
import type { Snapshot } from '../model/repository.ts';
import { lastWord } from '../model/symbol-id.ts';
import { PATH_WORD, levelIn, levelOf, visitNames, visitWords, withKind } from '../model/terms.ts';
import { sure } from '../model/sure.ts';
import { add, strongest } from './column.ts';
import { vocabularyOf } from './vocabulary.ts';
import { fileOf, postingsOf, rarity } from './term-index.ts';

/** Files whose text is read for one search, at the least and at the most. */
const [FEWEST_FILES, MOST_FILES] = [40, 400];
/** What a term counts in each place, beside at most 1 in the source. */
const [IN_NAME, IN_OWNER, IN_PATH] = [1.5, 0.5, 0.3];
/** Tests repeat the words of what they test, which is the likelier thing to be sought. */
const TEST_SHARE = 0.6;
const TYPICAL_LINES = 15;

/** Words of a question. They are rare in code, so their rarity would overrate them. */
const FILLERS = vocabularyOf([
  'about an and are as at be been being but by can could did do does for from had has have how if in into is it its me',
  'my of on or our should so some than that the their them there these they this those to was we were what when',
  'where which who whose why will with would you your',
]).words;

/** Such as a status code or a port. The packed terms hold no numbers, so these are sought in the text. */
const NUMBER = /(?<!\d)\d{3,9}(?!\d)/g;
const MOST_NUMBERS = 3;
/** Negative, so that it is no word's key. */
const numberKey = (digits: string): number => -Number(`1${digits}`);

export interface SymbolMatch {
  symbol: GraphSymbol;
  /** From 0 to 1; only the order within one search has a meaning. */
  score: number;
  /** The query's words and names that it holds. Empty when only its meaning is near. */
  matched: string[];
}

interface Term {
  key: number;
  spelling: string;
  weight: number;
}

function visitTerms(text: string, visit: (key: number) => void): void {
  visitNames(text, (key, start, end) => {
    visit(key);
    visitWords(text, start, end, visit);
  });
  for (const digits of text.match(NUMBER) ?? []) visit(numberKey(digits));
}

function keysOf(text: string): Set<number> {
  const keys = new Set<number>();
  visitTerms(text, (key) => keys.add(key));
  return keys;
}

/** The query's words, and its compound names as they are spelled. */
function spellingsOf(query: string): [number, string][] {
  const { names, words } = vocabularyOf([query]);
  const telling = [...words].filter(([key]) => !FILLERS.has(key));
  return [...(telling.length > 0 ? telling : words), ...[...names].filter(([, name]) => /.[A-Z_]/.test(name))];
}

/** A line belongs to its innermost symbol, so that a class does not match all that its methods do. */
function ownLines(symbols: GraphSymbol[], lineCount: number): Int32Array {
  const owners = new Int32Array(lineCount).fill(-1);
  const outermostFirst = [...symbols.entries()].sort(([, a], [, b]) => b.endLine - b.line - (a.endLine - a.line));
  for (const [position, { line, endLine }] of outermostFirst) owners.fill(position, line - 1, endLine);
  return owners;
}

const COMMENT = /^\s*(\/\/|\/?\*|#)/;

function matchFile(snapshot: Snapshot, path: string, text: string, terms: Term[]): SymbolMatch[] {
  const { graph } = snapshot;
  const symbols = graph.nodesIn(path).flatMap((node) => (graph.kindOf(node) === 'contract' ? [] : graph.symbol(node)));
  const lines = text.split('\n');
  const owners = ownLines(symbols, lines.length);
  symbols.forEach(({ line }, position) => {
    for (let above = line - 2; above >= 0 && COMMENT.test(lines[above] ?? ''); above--) owners[above] = position;
  });
  const wanted = new Set(terms.map(({ key }) => key));
  const bodies = symbols.map(() => ({ lines: 0, counts: new Map<number, number>() }));
  lines.forEach((line, at) => {
    const body = bodies[owners[at] ?? -1];
    if (!body) return;
    body.lines++;
    visitTerms(line, (key) => wanted.has(key) && body.counts.set(key, (body.counts.get(key) ?? 0) + 1));
  });

  const fileTerms = snapshot.terms[graph.fileIndex(path)] ?? new Uint32Array(0);
  const best = terms.reduce((sum, { weight }) => sum + weight * (1 + IN_NAME + IN_PATH), 0);
  return symbols.flatMap((symbol, position) => {
    const body = bodies[position];
    if (!body || body.counts.size === 0) return [];
    const [own, full] = symbol.kind === 'module' ? [] : [keysOf(lastWord(symbol.name)), keysOf(symbol.name)];
    const matched = terms.filter(({ key }) => body.counts.has(key) || full?.has(key));
    const covered = matched.filter(({ key }) => own?.has(key)).length / Math.max(1, own?.size ?? 1);
    const sum = matched.reduce((total, { key, weight }) => {
      const count = body.counts.get(key) ?? 0;
      const inSource = count / (count + 0.5 + (0.5 * body.lines) / TYPICAL_LINES);
      const inName = own?.has(key) ? IN_NAME * (0.6 + 0.4 * covered) : full?.has(key) ? IN_OWNER : 0;
      return total + weight * (inSource + inName + (levelIn(fileTerms, withKind(key, PATH_WORD)) < 0 ? 0 : IN_PATH));
    }, 0);
    const breadth = Math.sqrt(matched.length / terms.length);
    const score = (sum / best) * breadth * (graph.file(path)?.test ? TEST_SHARE : 1);
    return [{ symbol, score, matched: matched.map(({ spelling }) => spelling) }];
  });
}

/** Picks files by their packed terms, then scores each of their symbols on its name and its source. */
export async function searchByWords(snapshot: Snapshot, query: string, limit: number): Promise<SymbolMatch[]> {
  const { graph } = snapshot;
  const spellings = spellingsOf(query);
  const postings = postingsOf(
    snapshot.terms,
    spellings.map(([key]) => key),
  );
  const fit = new Float32Array(graph.files.length);
  const terms = spellings.flatMap(([key, spelling]) => {
    const holders = postings.get(key) ?? [];
    const weight = rarity(holders.length, graph.files.length + 1);
    for (const posting of holders) add(fit, fileOf(posting), weight * (1 + levelOf(posting) / 4));
    return holders.length > 0 ? [{ key, spelling, weight }] : [];
  });
  for (const spelling of [...new Set(query.match(NUMBER))].slice(0, MOST_NUMBERS)) {
    const holders = await snapshot.filesContaining(spelling);
    const weight = rarity(holders.length, graph.files.length + 1);
    for (const path of holders) add(fit, graph.fileIndex(path), weight);
    if (holders.length > 0) terms.push({ key: numberKey(spelling), spelling, weight });
  }
  const total = terms.reduce((sum, { weight }) => sum + weight, 0);
  for (const name of vocabularyOf([query]).names.values()) {
    const files = new Set(graph.named(name).map((node) => graph.fileIndexOf(node)));
    for (const file of files) add(fit, file, total / Math.sqrt(files.size));
  }
  graph.files.forEach(({ test }, file) => test && (fit[file] = sure(fit[file]) * TEST_SHARE));

  const count = Math.min(Math.max(limit / 2, FEWEST_FILES), MOST_FILES);
  const files = strongest(fit, Math.ceil(count), (file) => graph.files[file]?.language !== undefined);
  const texts = await snapshot.texts(files.map((file) => sure(graph.files[file]).path));
  return [...texts]
    .flatMap(([path, text]) => matchFile(snapshot, path, text, terms))
    .sort((a, b) => b.score - a.score || a.symbol.node - b.symbol.node)
    .slice(0, limit);
}
