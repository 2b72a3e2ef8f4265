import type { Commit, FileChange, Person } from '../model/history.ts';
import type { Mailmap } from './mailmap.ts';
import { readTrailers } from './trailers.ts';

/** Fields end in NUL, the one byte that no name, message or path can hold. */
export const LOG_FORMAT = ['-z', '--format=%H %ct %P%x00%an%n%ae%x00%cn%n%ce%x00%s%x00%b'];
const HEADER_FIELDS = 5;
const MAX_TITLE = 500;
const STATUSES: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

export interface LoggedCommit {
  commit: Commit;
  parents: string[];
}

/** Parses `git log --name-status` in `LOG_FORMAT`. People and paths are shared between commits, to save memory. */
export async function parseLog(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  mailmap: Mailmap,
  onProgress?: (commits: number) => void,
): Promise<LoggedCommit[]> {
  const log: LoggedCommit[] = [];
  const person = memoized((signature) => {
    const [name = '', email = ''] = signature.split('\n');
    return mailmap({ name, email });
  });
  const sharedPath = memoized((path) => path);
  const credited = (people: Person[]) => [...new Set(people.map(({ name, email }) => person(`${name}\n${email}`)))];

  const addCommit = ([head = '', author = '', committer = '', title = '', body = '']: string[]) => {
    const [sha = '', time, ...rest] = head.split(' ');
    const parents = rest.filter(Boolean);
    const { reviewers, coAuthors } = readTrailers(body);
    const commit: Commit = {
      sha,
      time: Number(time) || 0,
      title: title.length > MAX_TITLE ? title.slice(0, MAX_TITLE).toWellFormed() : title,
      author: person(author),
      committer: person(committer),
      reviewers: credited(reviewers),
      coAuthors: credited(coAuthors),
      merge: parents.length > 1,
      changes: [],
    };
    log.push({ commit, parents });
  };
  const addChange = (status: FileChange['status'], [, first = '', second]: string[]) => {
    const path = sharedPath(second ?? first);
    log
      .at(-1)
      ?.commit.changes.push(second === undefined ? { path, status } : { path, status, from: sharedPath(first) });
  };

  let record: string[] = [];
  let status: FileChange['status'] | undefined;
  const take = (field: string) => {
    // A record starts with a commit's id, or with a status such as M or R087.
    if (record.push(field) === 1) {
      status = field.length > 5 ? undefined : (STATUSES[field.trimStart().charAt(0)] ?? 'modified');
    } else if (record.length === (status === undefined ? HEADER_FIELDS : status === 'renamed' ? 3 : 2)) {
      if (status === undefined) addCommit(record);
      else addChange(status, record);
      record = [];
    }
  };

  let unfinished: Buffer[] = [];
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; start = end + 1, end = chunk.indexOf(0, start)) {
      // Each field is decoded by itself: a slice of one big string would keep all of it in memory.
      if (unfinished.length === 0) {
        take(chunk.toString('utf8', start, end));
      } else {
        take(Buffer.concat([...unfinished, chunk.subarray(start, end)]).toString());
        unfinished = [];
      }
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
    onProgress?.(log.length);
  }
  return log;
}

function memoized<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => {
    let value = made.get(key);
    if (value === undefined) made.set(key, (value = make(key)));
    return value;
  };
}
