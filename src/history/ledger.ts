import { type Commit, timeline } from '../model/history.ts';
import { folderOf } from '../model/folder-of.ts';
import { sure } from '../model/sure.ts';
import { mergeIdentities, type People, type PersonId } from './people.ts';

/** One commit: who wrote it, and who let it in. */
export interface Entry {
  commit: Commit;
  /** Its place in the ledger. */
  index: number;
  /** Its files, under their newest names. */
  paths: readonly string[];
  /** How many folders hold them. */
  folders: number;
  /** Days before the newest commit. */
  age: number;
  author: PersonId;
  /** The author and co-authors, without bots. */
  writers: PersonId[];
  /** Named in trailers; failing that, whoever merged or committed it for its author. No bots. */
  reviewers: PersonId[];
  /** The reviewers are known only from merging it. */
  merged: boolean;
}

export interface Lists<Key> {
  get(key: Key): Entry[] | undefined;
}

/** History arranged for finding reviewers. All lists come newest first. */
export interface Ledger {
  people: People;
  entries: Entry[];
  byFile: Lists<string>;
  byFolder: Lists<string>;
  byAuthor: Lists<PersonId>;
  /** The age at which this ledger ends: 0, unless it is a view of the past. */
  now: number;
  /** For each person, the days since they last wrote, reviewed or merged anything. */
  idle: Float64Array;
  /** For each person, the days since they last reviewed or merged anything. */
  sinceReview: Float64Array;
  /** For each person, the commits that they wrote, reviewed or merged. */
  commitsWorked: Uint32Array;
  /** The share of the latest commits whose reviewers are known. */
  reviewedShare: number;
}

const DAY = 86_400;
// Older commits weigh next to nothing, and a long history would slow every first answer.
const MAX_AGE = 5 * 365;
const MIN_COMMITS = 2000;
const LATEST_COMMITS = 100;

export function buildLedger(history: readonly Commit[]): Ledger {
  const now = history[0]?.time ?? 0;
  const ageOf = ({ time }: Commit) => Math.max(0, (now - time) / DAY);
  const commits = history.slice(
    0,
    Math.max(MIN_COMMITS, history.findLastIndex((commit) => ageOf(commit) < MAX_AGE) + 1),
  );
  const people = mergeIdentities(commits);
  const entries: Entry[] = [];
  const [byFile, byFolder] = [new Map<string, Entry[]>(), new Map<string, Entry[]>()];
  const byAuthor = new Map<PersonId, Entry[]>();
  const humans = (signatures: readonly Commit['author'][], except?: PersonId) => {
    const ids: PersonId[] = [];
    for (const signature of signatures) {
      const id = people.idOf(signature);
      if (id !== except && people.all[id]?.bot === false && !ids.includes(id)) ids.push(id);
    }
    return ids;
  };

  const mergedBy = mergesOf(commits);
  for (const { commit, paths } of timeline(commits)) {
    const merge = mergedBy.get(commit);
    const author = people.idOf(commit.author);
    const named = humans(merge ? [...commit.reviewers, ...merge.reviewers] : commit.reviewers, author);
    const reviewers = named.length > 0 ? named : humans([merge?.author ?? commit.committer], author);
    const writers = humans([commit.author, ...commit.coAuthors]);
    const age = ageOf(merge ?? commit);
    const entry = {
      commit,
      index: entries.length,
      paths,
      folders: 0,
      age,
      author,
      writers,
      reviewers,
      merged: named.length === 0,
    };
    entries.push(entry);
    addTo(byAuthor, author, entry);
    for (const path of paths) {
      addTo(byFile, path, entry);
      if (addTo(byFolder, folderOf(path), entry)) entry.folders++;
    }
  }
  return { people, entries, byFile, byFolder, byAuthor, ...activityIn(entries, people, 0) };
}

function activityIn(entries: readonly Entry[], people: People, now: number) {
  const never = () => new Float64Array(people.all.length).fill(Infinity);
  const [idle, sinceReview] = [never(), never()];
  const seen = (days: Float64Array, ids: PersonId[], age: number) => {
    for (const id of ids) days[id] = Math.min(sure(days[id]), Math.max(0, age - now));
  };
  const commitsWorked = new Uint32Array(people.all.length);
  for (const { writers, reviewers, age } of entries) {
    for (const id of new Set([...writers, ...reviewers])) commitsWorked[id] = sure(commitsWorked[id]) + 1;
    seen(idle, writers, age);
    seen(idle, reviewers, age);
    seen(sinceReview, reviewers, age);
  }
  const latest = entries.slice(0, LATEST_COMMITS);
  const reviewedShare = latest.filter(({ reviewers }) => reviewers.length > 0).length / (latest.length || 1);
  return { now, idle, sinceReview, commitsWorked, reviewedShare };
}

/** What was known before the entry at `index`. */
export function ledgerBefore(ledger: Ledger, index: number): Ledger {
  const older = <Key>(lists: Lists<Key>): Lists<Key> => ({
    get: (key) => lists.get(key)?.filter((entry) => entry.index > index),
  });
  const entries = ledger.entries.slice(index + 1);
  return {
    people: ledger.people,
    entries,
    byFile: older(ledger.byFile),
    byFolder: older(ledger.byFolder),
    byAuthor: older(ledger.byAuthor),
    ...activityIn(entries, ledger.people, sure(ledger.entries[index]).age),
  };
}

/** False if it is there already. */
function addTo<Key>(lists: Map<Key, Entry[]>, key: Key, entry: Entry): boolean {
  const list = lists.get(key);
  if (list?.at(-1) === entry) return false;
  if (list) list.push(entry);
  else lists.set(key, [entry]);
  return true;
}

/** The titles that GitHub, Gitea, Bitbucket, Azure, GitLab and merge queues give. Other merges only catch up. */
const ACCEPTS_REQUEST =
  /^(?:merge(?:d)? (?:pull request|pr|in) |auto merge of |merge #\d|merge branch '.*' into ')|\(#\d+\)$/i;

/** The merge by which each commit was first accepted. */
function mergesOf(commits: readonly Commit[]): Map<Commit, Commit> {
  const mergedBy = new Map<Commit, Commit>();
  const open: { merge: Commit; last: number }[] = [];
  commits.forEach((commit, index) => {
    while ((open.at(-1)?.last ?? index) < index) open.pop();
    const merge = open.at(-1)?.merge;
    if (!commit.merge) {
      if (merge) mergedBy.set(commit, merge);
    } else if (commit.reviewers.length > 0 || ACCEPTS_REQUEST.test(commit.title)) {
      open.push({ merge: commit, last: index + (commit.merged ?? 0) });
    }
  });
  return mergedBy;
}
