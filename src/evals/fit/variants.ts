import type { Change, ChangedFile } from '../../impact/change/change.ts';
import type { List } from '../../impact/rank/shortlist.ts';
import { languageOf, testRoleOf } from '../../languages/paths.ts';
import type { Snapshot } from '../../model/repository.ts';
import { MOST_SOURCE_FILES } from '../build-cases.ts';
import { shuffled } from '../case.ts';
import { withCommits } from '../leave-out.ts';

/** One way to ask about a commit. Its answer is the commit's other modified files. */
export interface Variant {
  snapshot: Snapshot;
  change: Change;
  lists: List[];
  /** How much it counts for the probabilities. */
  weight: number;
}

/**
 * The mix that a probability holds for. About half of all commits have a source file to leave out, so with these
 * weights about half of the diffs lack one.
 */
const WEIGHTS = { whole: 1, lacksSource: 2, lacksCompanion: 1, oneDiff: 0.15, onePath: 1 };
/** Lengths that a history is cut to, to stand for a young repository. */
const YOUNG = [0, 3, 15, 60];

const isSource = ({ path }: ChangedFile) => languageOf(path) !== undefined;
const byPath = ({ files }: Change): Change => ({
  files: files.map(({ path }) => ({ path, status: 'modified', nodes: [] })),
});

/** One file of the commit, by its path and by its diff, and in turn in one of the other ways that users ask. */
function singleFile(snapshot: Snapshot, whole: Change, modified: ChangedFile[], turn: number): Variant[] {
  const seed = modified.find(({ path }) => !testRoleOf(path));
  if (!seed || modified.length < 2 || whole.files.filter(isSource).length > MOST_SOURCE_FILES) return [];
  const diff = { ...whole, files: [seed] };
  const path = byPath(diff);
  const other = { ...whole, files: modified.filter((file) => file !== seed).slice(0, 1) };
  const young = withCommits(snapshot, snapshot.commits.slice(0, YOUNG[Math.floor(turn / 6) % YOUNG.length]));
  const asked = (changes: Change[], on = snapshot): Variant[] =>
    changes.map((change) => {
      const weight = change.files[0]?.lines ? WEIGHTS.oneDiff : WEIGHTS.onePath;
      return { snapshot: on, change, lists: ['files', 'companions'], weight };
    });
  const others = [
    asked([{ ...path, title: whole.title }, { files: [seed] }]),
    asked([{ files: [{ ...seed, lines: undefined }] }]),
    asked([byPath(other), other]),
    asked([path, diff], young),
  ];
  return [...asked([path, diff]), ...(others[turn % 6] ?? [])];
}

/** The commit whole, and with a file left out. Some are asked by paths too, some with no title, some with little history. */
function wholeChanges(snapshot: Snapshot, whole: Change, modified: ChangedFile[], turn: number): Variant[] {
  const without = (file: ChangedFile) => ({ ...whole, files: whole.files.filter((other) => other !== file) });
  const source = whole.files.filter(isSource).length > 1 ? modified.find(isSource) : undefined;
  const companion = whole.files.length > 1 ? modified.find((file) => !isSource(file)) : undefined;
  const variants: Variant[] = [{ snapshot, change: whole, lists: ['files', 'companions'], weight: WEIGHTS.whole }];
  if (source) variants.push({ snapshot, change: without(source), lists: ['files'], weight: WEIGHTS.lacksSource });
  if (companion)
    variants.push({ snapshot, change: without(companion), lists: ['companions'], weight: WEIGHTS.lacksCompanion });
  const young = withCommits(snapshot, snapshot.commits.slice(0, YOUNG[Math.floor(turn / 10) % YOUNG.length]));
  const again: ((variant: Variant) => Variant)[] = [
    (variant) => ({ ...variant, change: byPath(variant.change) }),
    (variant) => ({ ...variant, change: byPath(variant.change) }),
    (variant) => ({ ...variant, change: { files: variant.change.files } }),
    (variant) => ({ ...variant, snapshot: young }),
  ];
  const another = again[turn % 10];
  return another ? [...variants, ...variants.map(another)] : variants;
}

/** The files of a change that could be left out and then found. */
export const findable = ({ graph }: Snapshot, { files }: Change): ChangedFile[] =>
  files.filter(({ path, status }) => status === 'modified' && graph.file(path));

/** The ways in which a commit is asked for the fitting. `fits`: its diff fits the index, as a pull request's does. */
export function variantsOf(snapshot: Snapshot, whole: Change, sha: string, fits: boolean, turn: number): Variant[] {
  const modified = shuffled(findable(snapshot, whole), sha, ({ path }) => path);
  return [
    ...singleFile(snapshot, whole, modified.filter(isSource), turn),
    ...(fits ? wholeChanges(snapshot, whole, modified, turn) : []),
  ];
}
