import { type Commit, timeline } from '../model/history.ts';
import { folderOf } from '../model/folder-of.ts';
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

/** History arranged for finding reviewers. All lists come newest first. */
export interface Ledger {
  people: People;
  entries: Entry[];
  byFile: Map<string, Entry[]>;
  byFolder: Map<string, Entry[]>;
  byAuthor: Map<PersonId, Entry[]>;
  /** For each person, the days since they last wrote, reviewed or merged anything. */
  idle: Float64Array;
  /** For each person, the days since they last reviewed or merged anything. */
  sinceReview: Float64Array;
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
  const never = () => new Float64Array(people.all.length).fill(Infinity);
  const ledger: Ledger = {
    people,
    entries: [],
    byFile: new Map(),
    byFolder: new Map(),
    byAuthor: new Map(),
    idle: never(),
    sinceReview: never(),
    reviewedShare: 0,
  };
  const humans = (signatures: readonly Commit['author'][], except?: PersonId) => {
    const ids: PersonId[] = [];
    for (const signature of signatures) {
      const id = people.idOf(signature);
      if (id !== except && people.all[id]?.bot === false && !ids.includes(id)) ids.push(id);
    }
    return ids;
  };
  const seen = (days: Float64Array, ids: PersonId[], age: number) => {
    for (const id of ids) days[id] = Math.min(days[id] ?? age, age);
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
      index: ledger.entries.length,
      paths,
      folders: 0,
      age,
      author,
      writers,
      reviewers,
      merged: named.length === 0,
    };
    ledger.entries.push(entry);
    seen(ledger.idle, writers, age);
    seen(ledger.idle, reviewers, age);
    seen(ledger.sinceReview, reviewers, age);
    addTo(ledger.byAuthor, author, entry);
    for (const path of paths) {
      addTo(ledger.byFile, path, entry);
      if (addTo(ledger.byFolder, folderOf(path), entry)) entry.folders++;
    }
  }
  const latest = ledger.entries.slice(0, LATEST_COMMITS);
  ledger.reviewedShare = latest.filter(({ reviewers }) => reviewers.length > 0).length / (latest.length || 1);
  return ledger;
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
