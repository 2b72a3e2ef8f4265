import type { Commit } from '../model/history.ts';
import type { LoggedCommit } from './log-parser.ts';

/**
 * Newest first, by when each commit arrived in `head`'s line: a merge, what it brought in, then its first parent.
 * Unlike git's order by date, this leaves the order of old commits alone when a branch is merged on top of them.
 */
export function inArrivalOrder(log: ReadonlyMap<string, LoggedCommit>, head: string): Commit[] {
  const waiting = new Map(log);
  const oldestFirst: Commit[] = [];
  const path: { logged: LoggedCommit; parentsSeen: number; lineEnd: number }[] = [];
  const enter = (sha: string) => {
    const logged = waiting.get(sha);
    if (logged && waiting.delete(sha)) path.push({ logged, parentsSeen: 0, lineEnd: 0 });
  };
  enter(head);
  for (let step = path.at(-1); step; step = path.at(-1)) {
    const { commit, parents } = step.logged;
    if (step.parentsSeen === 1) step.lineEnd = oldestFirst.length;
    const parent = parents[step.parentsSeen++];
    if (parent === undefined) {
      path.pop();
      oldestFirst.push(commit.merge ? { ...commit, merged: oldestFirst.length - step.lineEnd } : commit);
    } else {
      enter(parent);
    }
  }
  return oldestFirst.reverse();
}

/** The first commit outside `log` on the way down `head`'s first parents. */
export function lineBase(log: ReadonlyMap<string, LoggedCommit>, head: string): string | undefined {
  let sha: string | undefined = head;
  while (sha !== undefined && log.has(sha)) sha = log.get(sha)?.parents[0];
  return sha;
}
