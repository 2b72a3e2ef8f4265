import { derived } from '../../model/derived.ts';
import type { Listing } from '../../model/graph.ts';
import { folderOf } from '../../model/folder-of.ts';
import { sure } from '../../model/sure.ts';
import type { Probe } from '../../search/column.ts';
import { MOST_COMMITS, fade, overLong } from './history-signals.ts';
import { type HistoryTable, type PastCommit, historyTable } from '../../history/history-table.ts';
import { namesakesOf } from './path-signals.ts';
import type { Clues } from './clues.ts';

/** In commits. Habits change faster than what belongs together does. */
const HALF_LIFE = 300;
const LATEST_COMMITS = 400;
/** A name that this many files have, such as `models`, makes no twins. */
const MOST_NAMESAKES = 40;
/** A huge change is judged by its first files. */
const MOST_SEEDS = 50;

const partsOf = (path: string) => new Set(path.split(/[/._-]/));

/** What tells two paths apart: `>test` for `src/a.ts` and `src/a.test.ts`, `src>dist` for a built copy. */
function pairing(from: string, to: string): string {
  const [a, b] = [partsOf(from), partsOf(to)];
  return `${[...a].filter((part) => !b.has(part)).join()}>${[...b].filter((part) => !a.has(part)).join()}`;
}

/** For each kind of pairing, how often a change to one file came with a change to its namesake. */
const twinHabits = derived((listing: Listing) =>
  derived((table: HistoryTable) => {
    const habits = new Map<string, { both: number; all: number }>();
    const latest = ({ age }: PastCommit) => age < LATEST_COMMITS;
    for (const file of new Set(table.commits.slice(0, LATEST_COMMITS).flatMap(({ files }) => files))) {
      const { path = '', language } = listing.files[file] ?? {};
      const namesakes = language === undefined ? [] : namesakesOf(listing, path);
      if (namesakes.length > MOST_NAMESAKES) continue;
      const commits = table.commitsOf(file).filter((past) => latest(past) && past.sources > 1);
      for (const twin of namesakes) {
        if (twin === file || commits.length === 0) continue;
        const key = pairing(path, sure(listing.files[twin]).path);
        const habit = habits.get(key) ?? { both: 0, all: 0 };
        habits.set(key, habit);
        const born = table.commitsOf(twin).at(-1)?.age ?? 0;
        for (const { age, files } of commits) {
          if (age > born) break;
          habit.all += fade(age, HALF_LIFE);
          if (files.includes(twin)) habit.both += fade(age, HALF_LIFE);
        }
      }
    }
    return habits;
  }),
);

function twinHabit({ snapshot, change }: Clues): Probe {
  const { graph } = snapshot;
  const rates = new Map<number, number>();
  for (const { path } of change.files.slice(0, MOST_SEEDS)) {
    const namesakes = namesakesOf(graph.listing, path);
    if (namesakes.length > MOST_NAMESAKES) continue;
    for (const twin of namesakes) {
      const other = graph.files[twin]?.path ?? path;
      const habit =
        other === path ? undefined : twinHabits(graph.listing)(historyTable(snapshot)).get(pairing(path, other));
      if (habit) rates.set(twin, Math.max(rates.get(twin) ?? 0, habit.both / (habit.all + 2)));
    }
  }
  return (file) => rates.get(file) ?? 0;
}

/** The share of the changed files' past partners that lie in this file's folder. */
function partnersFolder({ snapshot, seeds, isSeed }: Clues): Probe {
  const { files } = snapshot.graph;
  const table = historyTable(snapshot);
  const partners = new Map<number, number>();
  for (const past of new Set(
    seeds.slice(0, MOST_SEEDS).flatMap((seed) => table.commitsOf(seed).slice(0, MOST_COMMITS)),
  )) {
    const weight = overLong(past);
    for (const file of past.files) if (!isSeed[file]) partners.set(file, (partners.get(file) ?? 0) + weight);
  }
  const placeOf = (file: number) => `${files[file]?.language === undefined}${folderOf(sure(files[file]).path)}`;
  const places = new Map<string, number>();
  let [sources, others] = [3, 3];
  for (const [file, weight] of partners) {
    places.set(placeOf(file), (places.get(placeOf(file)) ?? 0) + weight);
    if (files[file]?.language === undefined) others += weight;
    else sources += weight;
  }
  return (file) => (places.get(placeOf(file)) ?? 0) / (files[file]?.language === undefined ? others : sources);
}

/** Of this file's recent commits with other source files, the share that had a changed file. */
function followsRecently({ snapshot, isSeed }: Clues): Probe {
  const table = historyTable(snapshot);
  return (file) => {
    const fewest = snapshot.graph.files[file]?.language === undefined ? 1 : 2;
    let [shared, all] = [0, 1];
    for (const { age, sources, files, pairWeight } of table.commitsOf(file).slice(0, MOST_COMMITS / 2)) {
      const withSeed = files.some((other) => isSeed[other]);
      if (sources < fewest && !withSeed) continue;
      const weight = fade(age, HALF_LIFE) * Math.sqrt(pairWeight);
      all += weight;
      if (withSeed) shared += weight;
    }
    return shared / all;
  };
}

/** What the repository's habits say of a file, even one that never changed with these. */
export const habitProbes = (clues: Clues) => ({
  twinHabit: twinHabit(clues),
  partnersFolder: partnersFolder(clues),
  followsRecently: followsRecently(clues),
});
