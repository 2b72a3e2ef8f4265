import { existsSync, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { Root } from '../backend.ts';
import type { DatabaseFile } from './database-file.ts';
import { readRoot } from './parts.ts';

/** File systems keep times this coarsely at worst, so a second write that soon after the first might not show. */
const SETTLED_MS = 2000;
const MOST_ROOTS = 1000;

/** Changes whenever the database does. Nothing while that cannot be told: a writer has a log, or has just left. */
function stampOf(path: string): string | undefined {
  try {
    if (existsSync(`${path}-wal`)) return undefined;
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return Date.now() - ctimeMs > SETTLED_MS ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined;
  } catch {
    // Reading the file will name the cause.
    return undefined;
  }
}

/** Each question asks for the root several times, and a connection takes far longer to open than a look at the file. */
export function knownRoots(): (file: DatabaseFile) => Root | undefined {
  const known = new LRUCache<string, { stamp: string; root: Root | undefined }>({ max: MOST_ROOTS });
  return (file) => {
    const stamp = stampOf(file.path);
    const last = known.get(file.path);
    if (last && last.stamp === stamp) return last.root;
    const root = file.read((database) => readRoot(database, file.name));
    if (stamp !== undefined) known.set(file.path, { stamp, root });
    return root;
  };
}
