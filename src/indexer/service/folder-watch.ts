import { type FSWatcher, watch } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { identityOf, type WatchedFolder } from './folders-to-watch.ts';

/**
 * Only inotify has queued an event by the time the write that caused it returns. Elsewhere an event may arrive
 * after the next request, so silence proves nothing.
 */
export const CAN_WATCH = process.platform === 'linux';

/** Knows, without touching the disk, whether anything happened in a set of folders. */
export class FolderWatch {
  readonly #watchers = new Map<string, { identity: string; watcher: FSWatcher }>();
  #root: WatchedFolder | undefined;
  #stirred = true;
  #closed = !CAN_WATCH;

  /** False once it has been closed, or the system has refused it a watch. */
  get works(): boolean {
    return !this.#closed;
  }

  /** Whether nothing has happened since `reset`. */
  async isQuiet(): Promise<boolean> {
    // Two turns of the event loop enclose one poll, which delivers every event that is queued now.
    await setImmediate();
    await setImmediate();
    // No event tells that a folder above the root was moved.
    const root = this.#root;
    return !this.#stirred && !this.#closed && root !== undefined && identityOf(root.path) === root.identity;
  }

  /** Call it just before looking at the folders. */
  reset(): void {
    this.#stirred = this.#watchers.size === 0;
  }

  /** Watches these folders, the root first, and no others. */
  follow(folders: readonly WatchedFolder[]): void {
    const wanted = new Map(folders.map(({ path, identity }) => [path, identity]));
    for (const [path, { identity }] of this.#watchers) if (wanted.get(path) !== identity) this.#forget(path);
    this.#root = folders[0];
    for (const folder of folders) if (!this.#closed && !this.#watchers.has(folder.path)) this.#add(folder);
  }

  close(): void {
    this.#closed = true;
    for (const path of this.#watchers.keys()) this.#forget(path);
  }

  #add({ path, identity }: WatchedFolder): void {
    // Something may have happened in it between the look and now.
    this.#stirred = true;
    try {
      const watcher = watch(path, { persistent: false }, (event, name) => {
        this.#stirred = true;
        // This is how the folder's own removal shows, after which its watch is dead.
        if (event === 'rename' && name === basename(path)) this.#forget(path);
      });
      this.#watchers.set(path, { identity, watcher: watcher.on('error', () => this.close()) });
    } catch {
      // If it is still there, the system has run out of watches, and every question gets a full check.
      if (identityOf(path)) this.close();
    }
  }

  #forget(path: string): void {
    this.#watchers.get(path)?.watcher.close();
    this.#watchers.delete(path);
  }
}
