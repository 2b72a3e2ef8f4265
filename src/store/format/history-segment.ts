import type { Commit, FileChange, Person } from '../../model/history.ts';
import { at } from '../../model/sure.ts';
import { Numbering } from './numbering.ts';
import { joinSections, jsonSection, Sections } from './sections.ts';

/** Commits in one segment. New commits are merged into the newest segment until it is this long. */
export const SEGMENT_LENGTH = 1000;

const STATUSES = ['added', 'modified', 'deleted', 'renamed'] as const;

interface Tables {
  shas: string[];
  titles: string[];
  people: Person[];
  paths: string[];
}

/** People and paths are written once, and shared by the decoded commits. */
export function packCommits(commits: readonly Commit[]): Uint8Array {
  const people = new Numbering<Person>();
  const paths = new Numbering<string>();
  const person = ({ name, email }: Person) => people.of(`${name}\n${email}`, { name, email });
  const words: number[] = [];
  for (const { merge, merged, author, committer, reviewers, coAuthors, changes } of commits) {
    words.push(merge ? 1 : 0, (merged ?? -1) + 1, person(author), person(committer));
    words.push(reviewers.length, ...reviewers.map(person), coAuthors.length, ...coAuthors.map(person), changes.length);
    for (const { path, status, from } of changes) {
      words.push((paths.of(path, path) << 3) | (from === undefined ? 0 : 4) | STATUSES.indexOf(status));
      if (from !== undefined) words.push(paths.of(from, from));
    }
  }
  const tables: Tables = {
    shas: commits.map(({ sha }) => sha),
    titles: commits.map(({ title }) => title),
    people: people.values,
    paths: paths.values,
  };
  return joinSections([jsonSection(tables), jsonSection(commits.map(({ time }) => time)), new Uint32Array(words)]);
}

export function readCommits(segment: Uint8Array): Commit[] {
  const sections = new Sections(segment);
  const { shas, titles, people, paths } = sections.json<Tables>(0);
  const times = sections.json<number[]>(1);
  const words = sections.words(2);
  let read = 0;
  const next = () => at(words, read++);
  const person = () => at(people, next());
  const change = (): FileChange => {
    const word = next();
    const path = at(paths, word >>> 3);
    const status = at(STATUSES, word & 3);
    return word & 4 ? { path, status, from: paths[next()] } : { path, status };
  };
  const list = <Item>(item: () => Item): Item[] => {
    const items: Item[] = [];
    for (let count = next(); count > 0; count--) items.push(item());
    return items;
  };
  return shas.map((sha, index) => {
    const merge = next() === 1;
    const merged = next() - 1;
    const commit: Commit = {
      sha,
      time: at(times, index),
      title: at(titles, index),
      merge,
      author: person(),
      committer: person(),
      reviewers: list(person),
      coAuthors: list(person),
      changes: list(change),
    };
    if (merged >= 0) commit.merged = merged;
    return commit;
  });
}
