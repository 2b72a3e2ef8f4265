import type { Commit } from '../model/history.ts';
import type { Repository, Snapshot } from '../model/repository.ts';

/** Older commits need a commit's renames to find their files. Each stands alone, so it ties no two files together. */
const renamesOf = (commit: Commit): Commit[] =>
  commit.changes
    .filter(({ status }) => status === 'renamed')
    .map((change) => ({ ...commit, sha: '0'.repeat(commit.sha.length), title: '', changes: [change] }));

/** The same code with another history. */
export const withCommits = (snapshot: Snapshot, commits: readonly Commit[]): Snapshot => ({
  manifest: snapshot.manifest,
  graph: snapshot.graph,
  terms: snapshot.terms,
  commits,
  texts: (paths) => snapshot.texts(paths),
  filesContaining: (text) => snapshot.filesContaining(text),
});

/** The repository with one commit gone from its history. */
export function leaveOut(repository: Repository, sha: string): Repository {
  const commits = repository.snapshot.commits.flatMap((commit) => (commit.sha === sha ? renamesOf(commit) : [commit]));
  return { ...repository, snapshot: withCommits(repository.snapshot, commits) };
}
