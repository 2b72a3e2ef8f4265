import { derived } from '../../model/derived.ts';
import type { Listing } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import { type Column, add, strongest } from '../../search/column.ts';
import { type HistoryTable, type PastCommit, historyTable } from '../../history/history-table.ts';
import type { Clues } from './clues.ts';

/** Half-lives, in commits. */
const [RECENT, LONG] = [120, 700];
/** A file's older commits have next to no weight. */
export const MOST_COMMITS = 400;
const MOST_BRIDGES = 12;

export const fade = (age: number, halfLife: number): number => Math.exp((-Math.LN2 * age) / halfLife);

const activityOf = derived(({ files }: Listing) =>
  derived((table: HistoryTable) => {
    const shareOfCommits = (halfLife: number) => {
      const column = new Float32Array(files.length);
      let total = 1;
      for (const past of table.commits.slice(0, 12 * halfLife)) {
        const weight = fade(past.age, halfLife) * Math.sqrt(past.pairWeight);
        total += weight;
        for (const file of past.files) add(column, file, weight);
      }
      return column.map((value) => value / total);
    };
    const perFile = (value: (commits: readonly PastCommit[]) => number) =>
      new Float32Array(files.length).map((_, file) => value(table.commitsOf(file)));
    return {
      busyRecently: shareOfCommits(RECENT),
      busy: shareOfCommits(LONG),
      lastChanged: perFile(([newest]) => (newest ? 10 / (newest.age + 10) : 0)),
      inCompany: perFile((commits) => (commits.filter(({ sources }) => sources > 1).length + 1) / (commits.length + 2)),
      known: perFile(({ length }) => length / (length + 10)),
    };
  }),
);

type Weigh = (past: PastCommit) => number;

/** For each file, the weighted share of the commits of `from` that changed it too. */
function addCoChange(column: Column, table: HistoryTable, from: number, amount: number, weigh: Weigh): void {
  const commits = table.commitsOf(from).slice(0, MOST_COMMITS);
  const weights = commits.map(weigh);
  // The 1 keeps a single shared commit from counting as certainty.
  const scale = amount / weights.reduce((sum, weight) => sum + weight, 1);
  commits.forEach(({ files }, position) => {
    const weight = scale * sure(weights[position]);
    for (const file of files) if (file !== from) add(column, file, weight);
  });
}

export const overLong: Weigh = ({ age, pairWeight }) => fade(age, LONG) * pairWeight;

export function historySignals(clues: Clues) {
  const table = historyTable(clues.snapshot);
  const { files } = clues.snapshot.graph;
  const fromSeeds = (weigh: Weigh) => {
    const column = clues.column();
    for (const seed of clues.seeds) addCoChange(column, table, seed, clues.share, weigh);
    return column;
  };
  const together = fromSeeds(overLong);

  const throughPartners = clues.column();
  const bridges = strongest(together, MOST_BRIDGES, (file) => !clues.isSeed[file] && !!files[file]?.language);
  const total = bridges.reduce((sum, file) => sum + sure(together[file]), 0);
  for (const file of bridges) addCoChange(throughPartners, table, file, sure(together[file]) / total, overLong);

  const follows = clues.column();
  for (const past of new Set(clues.seeds.flatMap((seed) => table.commitsOf(seed).slice(0, MOST_COMMITS)))) {
    for (const file of past.files) add(follows, file, Math.sqrt(past.pairWeight) / (table.commitsOf(file).length + 2));
  }
  return {
    ...activityOf(clues.snapshot.graph.listing)(table),
    together,
    togetherRecently: fromSeeds(({ age, pairWeight }) => fade(age, RECENT) * pairWeight),
    // Commits of the file alone are left out, and those of two files count most.
    togetherTightly: fromSeeds((past) => (past.sources > 1 ? overLong(past) * past.pairWeight : 0)),
    follows,
    throughPartners,
  };
}
