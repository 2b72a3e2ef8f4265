import { derived } from '../../model/derived.ts';
import type { NodeId, Relation } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { PATH_WORD, levelIn, withKind } from '../../model/terms.ts';
import { folderOf } from '../../model/folder-of.ts';
import { sure } from '../../model/sure.ts';
import { type Evidence, type Signal, valueOf } from './evidence.ts';
import { counterparts } from './graph-signals.ts';
import { historyTable } from '../../history/history-table.ts';
import { namesakesOf } from './path-signals.ts';
import { precedents } from './precedent-signals.ts';
import { stemOf } from '../../languages/stems.ts';
import { type Spellings, vocabularyOf } from '../../search/vocabulary.ts';

/** Says what a group of signals saw in one file, or nothing if it is too thin to be worth reading. */
type Describe = (evidence: Evidence, file: number, path: string) => string | undefined;

const VERBS: Record<Relation, string> = {
  calls: 'calls',
  constructs: 'constructs',
  reads: 'reads',
  references: 'refers to',
  decorates: 'is decorated with',
  renders: 'renders',
  inherits: 'inherits from',
  overrides: 'overrides',
  annotates: 'uses the type',
  fixture: 'uses the fixture',
  patches: 'patches',
  defines: 'defines',
  requests: 'requests',
  loads: 'loads',
  names: 'names',
};

const code = (name: string) => `\`${name}\``;
const some = (names: string[]) =>
  names.slice(0, 2).map(code).join(', ') + (names.length > 2 ? ` and ${names.length - 2} more` : '');
const changedFile = ({ clues }: Evidence, path: string) => (clues.change.files.length > 1 ? path : 'the changed file');

const coChange: Describe = ({ clues }, file) => {
  const table = historyTable(clues.snapshot);
  const own = table.commitsOf(file);
  const counts = new Map<number, number>();
  for (const { files } of own) {
    for (const other of files) if (clues.isSeed[other]) counts.set(other, (counts.get(other) ?? 0) + 1);
  }
  const [seed, count] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (seed === undefined) return undefined;
  const total = table.commitsOf(seed).length;
  const path = clues.snapshot.graph.files[seed]?.path;
  // One commit among many is chance, and is often just the one that brought in both files.
  if (count === 1 && total > 4) return undefined;
  return total === 1
    ? `changed in the one commit to ${path}`
    : `changed in ${count} of the ${total} commits to ${path}`;
};

const activity: Describe = ({ clues }, file) => {
  const table = historyTable(clues.snapshot);
  const window = Math.min(100, table.commits.length);
  const count = table.commitsOf(file).filter(({ age }) => age < window).length;
  return count > 1 ? `changed in ${count} of the repository's last ${window} commits` : undefined;
};

const precedentsOf = derived(({ clues }: Evidence) => precedents(clues, clues.title.words, () => true));

const precedent: Describe = (evidence, file) => {
  const best = precedentsOf(evidence).find(({ past }) => past.files.includes(file));
  return best && best.likeness > 0.25
    ? `changed in a commit with a like title (${best.past.commit.sha.slice(0, 8)})`
    : undefined;
};

const touchedNodes = derived(({ clues }: Evidence) => new Set(clues.nodes));

const uses: Describe = (evidence, file, path) => {
  const { clues } = evidence;
  const { graph } = clues.snapshot;
  const touched = touchedNodes(evidence);
  const used = new Map<NodeId, { relation: Relation; count: number }>();
  for (const node of graph.nodesIn(path)) {
    graph.visitEdgesFrom(node, (other, relation) => {
      if (!clues.isSeed[graph.fileIndexOf(other)] || graph.kindOf(other) === 'module') return;
      const before = used.get(other);
      used.set(other, { relation: before?.relation ?? relation, count: (before?.count ?? 0) + 1 });
    });
  }
  const direct = [...used].filter(([node]) => touched.has(node));
  const [first, ...rest] = (direct.length > 0 ? direct : [...used]).sort((a, b) => b[1].count - a[1].count);
  if (first) {
    const scope =
      direct.length > 0 ? 'of the changed code' : `of the changed ${clues.seeds.length > 1 ? 'files' : 'file'}`;
    const more =
      rest.length > 0 ? `, and uses ${rest.length} more ${rest.length > 1 ? 'symbols' : 'symbol'} ${scope}` : '';
    return `${VERBS[first[1].relation]} ${code(graph.symbol(first[0]).name)}${more}`;
  }
  const line = graph.importsOf(path).find((entry) => clues.isSeed[graph.fileIndex(entry.path)]);
  if (line) return `imports ${changedFile(evidence, line.path)}`;
  return evidence.columns.reachesTouched[file] ? 'reaches the changed code through other files' : undefined;
};

const usedBy: Describe = (evidence, _, path) => {
  const { clues } = evidence;
  const { graph } = clues.snapshot;
  const touched = touchedNodes(evidence);
  const [direct, any] = [new Set<string>(), new Set<string>()];
  for (const node of graph.nodesIn(path).slice(1)) {
    graph.visitEdgesTo(node, (other) => {
      if (clues.isSeed[graph.fileIndexOf(other)]) (touched.has(other) ? direct : any).add(graph.symbol(node).name);
    });
  }
  if (direct.size > 0) return `defines ${some([...direct])}, which the changed code uses`;
  if (any.size > 0) return `defines ${some([...any])}, which ${clues.seeds.length > 1 ? 'a' : 'the'} changed file uses`;
  const line = graph.importersOf(path).find(({ importer }) => clues.isSeed[graph.fileIndex(importer)]);
  return line && `imported by ${changedFile(evidence, line.importer)}`;
};

const counterpartsOf = derived(({ clues: { snapshot, nodes, change } }: Evidence) => [
  ...counterparts(
    snapshot.graph,
    nodes.length > 0 ? nodes : change.files.flatMap(({ path }) => snapshot.graph.nodesIn(path)),
  ),
]);

const counterpart: Describe = (evidence, file) => {
  const { graph } = evidence.clues.snapshot;
  const nodes = counterpartsOf(evidence).filter((node) => graph.fileIndexOf(node) === file);
  return `has its own side of the same interface: ${some(nodes.map((node) => graph.symbol(node).name))}`;
};

const twin: Describe = ({ clues }, file) => {
  const { graph } = clues.snapshot;
  const stem = stemOf(sure(graph.files[file]).path);
  const seed = namesakesOf(graph.listing, sure(graph.files[file]).path).find((other) => clues.isSeed[other]);
  return `has the same name as ${graph.files[seed ?? -1]?.path ?? `a changed file (${code(stem)})`}`;
};

const folder: Describe = ({ clues }, _, path) =>
  clues.change.files.some((changed) => folderOf(changed.path) === folderOf(path))
    ? `in the same folder (${folderOf(path) || 'the root'})`
    : undefined;

const named: Describe = ({ clues }, _, path) => {
  const words = [...vocabularyOf([stemOf(path)]).words.keys()];
  const all = words.every((key) => clues.edited.words.has(key) || clues.touched.words.has(key));
  return all ? `the changed code speaks of ${code(stemOf(path))}, its name` : undefined;
};

/** The rarest of these terms that the file holds. Terms that many files hold are no reason. */
const mentions =
  (say: (terms: string) => string, termsOf: (evidence: Evidence) => Spellings, kind?: number): Describe =>
  (evidence, file) => {
    const { terms } = evidence.clues.snapshot;
    const held = [...termsOf(evidence)]
      .map(([key, spelling]) => ({ key: kind === undefined ? key : withKind(key, kind), spelling }))
      .filter(({ key, spelling }) => spelling.length > 2 && levelIn(terms[file] ?? new Uint32Array(0), key) >= 0)
      .filter(({ key }) => evidence.holders(key) <= Math.max(4, terms.length / 10))
      .sort((a, b) => evidence.holders(a.key) - evidence.holders(b.key) || b.spelling.length - a.spelling.length);
    return held.length > 0
      ? say(
          held
            .slice(0, 3)
            .map(({ spelling }) => code(spelling))
            .join(', '),
        )
      : undefined;
  };

const MOST_DEFINED = 2000;

/** What the changed files define. Where the change says which symbols it touches, the other names would mislead. */
const defined = derived(({ clues: { snapshot, change, detailed, nodes } }: Evidence) => {
  const all =
    detailed || nodes.length > 0 ? [] : change.files.flatMap(({ path }) => snapshot.graph.nodesIn(path).slice(1));
  return vocabularyOf(all.slice(0, MOST_DEFINED).map((node) => lastWord(snapshot.graph.symbol(node).name))).names;
});

/** A second reason that repeats the name of the first says nothing new. */
const unlessLinked =
  (describe: Describe): Describe =>
  (evidence, file, path) =>
    evidence.columns.usesFile[file] ? undefined : describe(evidence, file, path);

const GROUPS: [Signal[], Describe][] = [
  [['together', 'togetherRecently', 'togetherTightly', 'follows', 'followsRecently'], coChange],
  [['busyRecently', 'busy', 'lastChanged'], activity],
  [['likeTitle', 'likeTitleHere'], precedent],
  [['importer', 'usesFile', 'usesTouched', 'reachesTouched'], uses],
  [['imported', 'usedByFile', 'usedByTouched'], usedBy],
  [['counterpart'], counterpart],
  [['twin', 'testTwin', 'twinHabit'], twin],
  [['nearby'], folder],
  [['namedInEdit'], named],
  [
    ['holdsSeedNames', 'alikeNames', 'alikeWords'],
    unlessLinked(mentions((terms) => `mentions ${terms}, defined in a changed file`, defined)),
  ],
  [
    ['holdsDropped', 'rarestDropped'],
    mentions(
      (terms) => `has ${terms}, which the diff takes out`,
      ({ clues }) => clues.dropped.names,
    ),
  ],
  [
    ['coversEdited', 'alikeEditedWords'],
    mentions(
      (terms) => `shares ${terms} with the changed lines`,
      ({ clues }) => clues.edited.names,
    ),
  ],
  [
    ['holdsTouched', 'alikeTouched'],
    unlessLinked(
      mentions(
        (terms) => `mentions the changed ${terms}`,
        ({ clues }) => clues.touched.names,
      ),
    ),
  ],
  [
    ['holdsTitle', 'alikeTitle', 'alikeFocus'],
    mentions(
      (terms) => `shares ${terms} with the title`,
      ({ clues }) => clues.title.words,
    ),
  ],
  [
    ['titleInPath'],
    mentions(
      (terms) => `its path has ${terms}, as the title does`,
      ({ clues }) => clues.title.words,
      PATH_WORD,
    ),
  ],
];

export const MOST_REASONS = 3;
/** About what a habit adds to the odds after the score, through the trees. */
const HABIT_WEIGHT = 3;

/** The evidence that adds most to a file's score, in words that a person can check. */
export function reasonsFor(evidence: Evidence, file: number, contribution: (signal: Signal) => number): string[] {
  const path = sure(evidence.clues.snapshot.graph.files[file]).path;
  const habit = HABIT_WEIGHT * valueOf(evidence, 'together', file);
  const groups = GROUPS.filter(([signals]) => signals.some((signal) => valueOf(evidence, signal, file) > 0))
    .map(([signals, describe]) => ({
      describe,
      weight: signals.reduce((sum, signal) => sum + contribution(signal), describe === coChange ? habit : 0),
    }))
    .sort((a, b) => b.weight - a.weight);
  const reasons: string[] = [];
  for (const { describe, weight } of groups) {
    if (reasons.length === MOST_REASONS || (weight <= 0 && reasons.length > 0)) break;
    const reason = describe(evidence, file, path);
    if (reason !== undefined) reasons.push(reason);
  }
  return reasons.length > 0 ? reasons : ['only weak evidence: like words, or a like history'];
}
