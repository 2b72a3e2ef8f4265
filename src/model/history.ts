export interface Person {
  name: string;
  /** Empty for someone whom a trailer gives by name alone. */
  email: string;
}

export interface FileChange {
  /** The file's name in this commit. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** Its name before a rename. */
  from?: string;
}

export interface Commit {
  sha: string;
  /** Commit time, in seconds since 1970. */
  time: number;
  title: string;
  /** All people have been through `.mailmap`. */
  author: Person;
  committer: Person;
  /** From `Reviewed-by` and similar trailers. */
  reviewers: Person[];
  coAuthors: Person[];
  /** A merge has no `changes`. */
  merge: boolean;
  /** On a merge: how many commits it brought in. They follow it directly in a list that is newest first. */
  merged?: number;
  changes: FileChange[];
}

/** A commit with the names that its files have at the newest commit. */
export interface TimelineEntry {
  commit: Commit;
  paths: string[];
}

/** Follows renames through `commits`, which come newest first. Merges are left out. */
export function timeline(commits: readonly Commit[]): TimelineEntry[] {
  const laterName = new Map<string, string>();
  const entries: TimelineEntry[] = [];
  for (const commit of commits) {
    if (commit.merge) continue;
    const paths = commit.changes.map(({ path }) => laterName.get(path) ?? path);
    commit.changes.forEach(({ from, path }, index) => {
      if (from !== undefined) laterName.set(from, paths[index] ?? path);
    });
    entries.push({ commit, paths });
  }
  return entries;
}
