import { derived } from '../../model/derived.ts';
import type { Listing } from '../../model/graph.ts';
import { NAME, PATH_WORD, WORD, keyOf, kindOf, levelOf, withKind } from '../../model/terms.ts';
import { sure } from '../../model/sure.ts';
import { type Column, add, raise } from '../../search/column.ts';
import type { Spellings } from '../../search/vocabulary.ts';
import type { Clues } from './clues.ts';
import { type Postings, fileOf, postingsOf, rarity } from '../../search/term-index.ts';

/** Terms by key, each with a weight. */
type Bag = Map<number, number>;

const MOST_SEED_TERMS = 4000;
/** Postings that one signal may read. The rarest terms go first, and they carry nearly all of the weight. */
const MOST_POSTINGS = 60_000;

/** The weight of a term in a file by its level: it grows slowly in `DAMPED`, and as the count does in `COUNTS`. */
const DAMPED = Float32Array.of(1, 1.6, 2.2, 2.8, 3.4, 4, 4.6, 5.2);
const COUNTS = Float32Array.of(1, 2, 3.5, 6, 12, 24, 48, 96);

const lengthsOf = derived(
  (terms: readonly Uint32Array[]) => new Float32Array(terms.map(({ length }) => 1 / Math.sqrt(length + 20))),
);

const sourcesOf = derived(({ files }: Listing) =>
  Uint8Array.from(files, ({ language }) => Number(language !== undefined)),
);

const bagOf = (terms: Spellings, kind?: number): Bag =>
  new Map([...terms.keys()].map((key) => [kind === undefined ? key : withKind(key, kind), 1]));

function seedBags({ snapshot, seeds }: Clues): Bag[] {
  const bags: Bag[] = [new Map(), new Map(), new Map()];
  const termsEach = MOST_SEED_TERMS / seeds.length;
  for (const seed of seeds) {
    const terms = snapshot.terms[seed] ?? [];
    // The order is that of a hash, so the first part is a fair sample, and the same one for every file.
    for (let at = 0; at < terms.length; at++) {
      const key = keyOf(sure(terms[at]));
      const bag = bags[kindOf(key)];
      if (bag && (at < termsEach || kindOf(key) === PATH_WORD)) {
        bag.set(key, (bag.get(key) ?? 0) + sure(DAMPED[levelOf(sure(terms[at]))]));
      }
    }
  }
  return bags;
}

type Match = { postings: Postings; weight: number };

/** TF-IDF cosine, with the file's number of terms standing in for its norm. */
function cosine(clues: Clues, matches: Match[], byLength = true): Column {
  const column = clues.column();
  const lengths = lengthsOf(clues.snapshot.terms);
  const top = rarity(1, column.length + 1);
  const norm = Math.sqrt(
    matches.reduce((sum, m) => sum + (m.weight * rarity(m.postings.length, column.length)) ** 2, 1),
  );
  for (const { postings, weight } of matches) {
    const scale = (weight * rarity(postings.length, column.length) ** 2) / norm / top;
    for (let at = 0; at < postings.length; at++) {
      const posting = sure(postings[at]);
      const file = fileOf(posting);
      add(column, file, scale * (byLength ? sure(DAMPED[levelOf(posting)]) * sure(lengths[file]) : 0.3));
    }
  }
  return column;
}

/** Each term hands one unit to the other files that hold it, in proportion to its count in them. */
function concentration(clues: Clues, matches: Match[]): Column {
  const column = clues.column();
  const isSource = sourcesOf(clues.snapshot.graph.listing);
  for (const { postings } of matches) {
    let total = 1;
    for (let at = 0; at < postings.length; at++) {
      const posting = sure(postings[at]);
      if (!clues.isSeed[fileOf(posting)] && isSource[fileOf(posting)]) total += sure(COUNTS[levelOf(posting)]);
    }
    const scale = 1 / Math.sqrt(matches.length);
    for (let at = 0; at < postings.length; at++) {
      const posting = sure(postings[at]);
      const count = sure(COUNTS[levelOf(posting)]);
      add(column, fileOf(posting), scale * Math.min(1, count / total));
    }
  }
  return column;
}

/** For each file, the rarest of the terms that it holds: 1 if only one other file has it. */
function rarest(clues: Clues, matches: Match[]): Column {
  const column = clues.column();
  for (const { postings } of matches) {
    for (const posting of postings) raise(column, fileOf(posting), 1 / Math.max(1, postings.length - 1));
  }
  return column;
}

export function textSignals(clues: Clues) {
  const { edited, dropped, introduced, context, touched, title, stems } = clues;
  const seed = seedBags(clues);
  const empty: Bag = new Map();
  const bags = {
    seedNames: seed[NAME] ?? empty,
    seedWords: seed[WORD] ?? empty,
    seedPath: seed[PATH_WORD] ?? empty,
    stem: bagOf(stems.words),
    editedNames: bagOf(edited.names),
    editedWords: bagOf(edited.words),
    dropped: bagOf(dropped.names),
    introducedWords: bagOf(introduced.words),
    context: bagOf(context.names),
    touched: bagOf(touched.names),
    touchedWords: bagOf(touched.words),
    titleNames: bagOf(title.names),
    titleWords: bagOf(title.words),
    titlePath: bagOf(title.words, PATH_WORD),
    focus: bagOf(new Map([...title.words].filter(([key]) => edited.words.has(key) || touched.words.has(key)))),
  };
  const found = postingsOf(clues.snapshot.terms, new Set(Object.values(bags).flatMap((bag) => [...bag.keys()])));
  const matches = (bag: Bag): Match[] => {
    let read = 0;
    return [...bag]
      .map(([key, weight]) => ({ postings: found.get(key) ?? new Uint32Array(0), weight }))
      .filter(({ postings }) => postings.length > 0)
      .sort((a, b) => a.postings.length - b.postings.length)
      .filter(({ postings }) => (read += postings.length) <= MOST_POSTINGS);
  };
  const alike = (bag: Bag) => cosine(clues, matches(bag));
  const covers = (bag: Bag) => cosine(clues, matches(bag), false);
  const holds = (bag: Bag) => concentration(clues, matches(bag));
  const columns = {
    alikeNames: alike(bags.seedNames),
    alikeWords: alike(bags.seedWords),
    alikePath: covers(bags.seedPath),
    holdsSeedNames: holds(bags.seedNames),
    mentionsStem: alike(bags.stem),
    alikeEditedWords: alike(bags.editedWords),
    holdsEditedWords: holds(bags.editedWords),
    coversEdited: covers(bags.editedNames),
    holdsDropped: holds(bags.dropped),
    rarestDropped: rarest(clues, matches(bags.dropped)),
    alikeIntroduced: alike(bags.introducedWords),
    alikeContext: alike(bags.context),
    holdsTouched: holds(bags.touched),
    alikeTouched: alike(bags.touchedWords),
    holdsTitle: holds(bags.titleNames),
    alikeTitle: alike(bags.titleWords),
    titleInPath: covers(bags.titlePath),
    alikeFocus: alike(bags.focus),
  };
  return { columns, holders: (key: number) => found.get(key)?.length ?? 0 };
}
