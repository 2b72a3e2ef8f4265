import { derived } from '../../model/derived.ts';
import { folderOf } from '../../model/folder-of.ts';
import { sure } from '../../model/sure.ts';
import { type Entry, type Ledger } from '../../history/ledger.ts';
import type { PersonId } from '../../history/people.ts';

export interface Question {
  files: readonly string[];
  /** Other files that use the changed code, the heaviest users first. */
  callers: readonly string[];
  author?: PersonId;
}

export const FEATURES = [
  'reviewedFiles',
  'reviewedNearby',
  'reviewedAuthor',
  'reviewedPeers',
  'wroteFiles',
  'wroteNearby',
  'wroteAnything',
  'idle',
  'sinceReview',
] as const;
export type Features = Record<(typeof FEATURES)[number], number>;

export interface Candidate {
  person: PersonId;
  features: Features;
}

// In days. Who reviews changes faster than who knows the code: the best of 30, 150 and 600 for each, on the fitting set.
const REVIEW_HALF_LIFE = 150;
const WRITING_HALF_LIFE = 600;
/** Leaving these people out cost nothing on the fitting set, against a limit of two years. */
const GONE_AFTER_DAYS = 365;
/** Authors with this many commits are reviewed by other people than newcomers are. */
const REGULAR_COMMITS = 8;
// Someone who sent a patch or two to other code, and never reviewed, would only pad the list.
const PASSING_COMMITS = 2;
const FRESH_DAYS = 30;
const NEARBY_WRITING = 0.25;
/** A stack of commits that one author lands within these days is not that many separate choices of reviewer. */
const STACK_DAYS = 3;
// These bound the work of a question, whatever the length of history.
const MAX_ENTRIES = 200;
const MAX_LOOKUPS = 2000;

/** Past commits, each with how much it has to do with the question. */
type Sample = [entry: Entry, relevance: number][];

export const isGone = (ledger: Ledger, person: PersonId): boolean => sure(ledger.idle[person]) > GONE_AFTER_DAYS;

/** A patch or two is a reason to name someone only while it is fresh. */
export const knowsEnough = (ledger: Ledger, person: PersonId): boolean =>
  sure(ledger.commitsWorked[person]) > PASSING_COMMITS || sure(ledger.idle[person]) <= FRESH_DAYS;

const isRegular = (ledger: Ledger, person: PersonId) => (ledger.byAuthor.get(person)?.length ?? 0) >= REGULAR_COMMITS;
const whole = (entries: Entry[]): Sample => entries.map((entry) => [entry, 1]);

const latestTallies = derived((ledger: Ledger) => {
  const latest = ledger.entries.slice(0, 2 * MAX_ENTRIES);
  const regulars = new Set([...new Set(latest.map(({ author }) => author))].filter((one) => isRegular(ledger, one)));
  const tally = (accepts: (entry: Entry) => boolean) => tallyAt(ledger.now, whole(latest.filter(accepts)));
  return {
    anywhere: tally(() => true),
    regulars: tally(({ author }) => regulars.has(author)),
    newcomers: tally(({ author }) => !regulars.has(author)),
  };
});

/** Everyone who might review, with what history says for them. */
export function candidatesFor(ledger: Ledger, { files, callers, author }: Question): Candidate[] {
  const commitsOf = (person?: PersonId) => (person === undefined ? undefined : ledger.byAuthor.get(person)) ?? [];
  const tally = (sample: Sample) => tallyAt(ledger.now, sample);
  const folders = [...new Set(files.map(folderOf))];

  const inFiles = tally(
    touching(
      files.map((path) => ledger.byFile.get(path)),
      (entry) => entry.paths.length,
    ),
  );
  const nearby = tally([
    ...touching(
      folders.map((folder) => ledger.byFolder.get(folder)),
      (entry) => entry.folders,
    ),
    ...touching(
      callers.map((path) => ledger.byFile.get(path)),
      (entry) => entry.paths.length,
    ),
  ]);
  const byAuthor = tally(whole(commitsOf(author).slice(0, MAX_ENTRIES)));
  const { anywhere, regulars, newcomers } = latestTallies(ledger);
  const byPeers = author === undefined ? anywhere : isRegular(ledger, author) ? regulars : newcomers;

  const known = new Set([inFiles, nearby, byAuthor, anywhere].flatMap(({ people }) => people));
  if (author !== undefined) known.delete(author);
  const isInvolved = (person: PersonId) =>
    ledger.sinceReview[person] !== Infinity ||
    commitsOf(person).length > PASSING_COMMITS ||
    inFiles.wrote(person) > 0 ||
    nearby.wrote(person) >= NEARBY_WRITING;
  const active = preferring([...known], (person) => !isGone(ledger, person));
  return preferring(active, isInvolved).map((person) => ({
    person,
    features: {
      reviewedFiles: inFiles.reviewed(person),
      reviewedNearby: nearby.reviewed(person),
      reviewedAuthor: byAuthor.reviewed(person),
      reviewedPeers: byPeers.reviewed(person),
      wroteFiles: inFiles.wrote(person),
      wroteNearby: nearby.wrote(person),
      wroteAnything: anywhere.wrote(person),
      idle: logDays(ledger.idle[person]),
      sinceReview: logDays(ledger.sinceReview[person]),
    },
  }));
}

/** Those that pass the test, or all if none does. */
export function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}

const logDays = (days = Infinity) => Math.log(Math.min(days, 3000) + 15) / 4;

/** The latest commits in any of `lists`. Relevance is a cosine, so a sweep over the whole tree counts for little. */
function touching(lists: (Entry[] | undefined)[], sizeOf: (entry: Entry) => number): Sample {
  const each = Math.min(MAX_ENTRIES, Math.ceil(MAX_LOOKUPS / lists.length) + 2);
  const shared = new Map<Entry, number>();
  for (const list of lists) for (const entry of list?.slice(0, each) ?? []) add(shared, entry, 1);
  return [...shared]
    .sort(([a], [b]) => a.index - b.index)
    .slice(0, MAX_ENTRIES)
    .map(([entry, count]) => [entry, count / Math.sqrt(lists.length * sizeOf(entry))]);
}

function tallyAt(now: number, sample: Sample) {
  const stackOf = ({ author, age }: Entry) => author * 100_000 + Math.floor(age / STACK_DAYS);
  const stacks = new Map<number, number>();
  for (const [entry] of sample) add(stacks, stackOf(entry), 1);

  const writing = new Map<PersonId, number>();
  const reviews = new Map<PersonId, number>();
  const ownReviewed = new Map<PersonId, number>();
  // Starting from one keeps a single commit from counting as certainty.
  let allWriting = 1;
  let allReviewed = 1;
  for (const [entry, relevance] of sample) {
    const weight = relevance / Math.sqrt(stacks.get(stackOf(entry)) ?? 1);
    const asWriting = weight * 2 ** ((now - entry.age) / WRITING_HALF_LIFE);
    allWriting += asWriting;
    for (const person of entry.writers) add(writing, person, asWriting);
    if (entry.reviewers.length === 0) continue;
    const asReview = weight * 2 ** ((now - entry.age) / REVIEW_HALF_LIFE);
    allReviewed += asReview;
    add(ownReviewed, entry.author, asReview);
    for (const person of entry.reviewers) add(reviews, person, asReview);
  }
  return {
    people: [...writing.keys(), ...reviews.keys()],
    wrote: (person: PersonId) => Math.sqrt((writing.get(person) ?? 0) / allWriting),
    /** Out of the commits that they could have reviewed, which their own are not. */
    reviewed: (person: PersonId) =>
      Math.log((reviews.get(person) ?? 0) / (allReviewed - (ownReviewed.get(person) ?? 0)) + 0.01) / 4,
  };
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
