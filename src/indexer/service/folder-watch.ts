import { type FSWatcher, watch } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { identityOf, type WatchedFolder } from './folders-to-watch.ts';

/**
 * Only inotify has queued an event by the time the write that caused it returns. Elsewhere an event may arrive
 * after the next request, so silence proves nothing.
 */
export const CAN_WATCH = process.platform === 'linux';

/** After more events than this, some may have been lost, and a look at everything is as quick. */
const MOST_EVENTS = 500;

/** Knows, without touching the disk, whether anything happened in a set of folders. */
export class FolderWatch {
  readonly #watchers = new Map<string, { identity: string; watcher: FSWatcher }>();
  #root: WatchedFolder | undefined;
  /** The path of each event since `reset`. Absent if anything may have happened. */
  #events: string[] | undefined;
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
    return this.#touched()?.length === 0;
  }

  /** Call it just before looking at the folders. Gives the paths at which something has happened, if it knows them all. */
  reset(): string[] | undefined {
    const touched = this.#touched();
    this.#events = this.#watchers.size === 0 ? undefined : [];
    return touched;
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

  #touched(): string[] | undefined {
    // No event tells that a folder above the root was moved.
    const root = this.#root;
    const isSound = !this.#closed && root !== undefined && identityOf(root.path) === root.identity;
    return isSound ? this.#events && [...new Set(this.#events)] : undefined;
  }

  #add({ path, identity }: WatchedFolder): void {
    // Something may have happened in it between the look and now.
    this.#events = undefined;
    try {
      const watcher = watch(path, { persistent: false }, (event, name) => {
        // This is how the folder's own removal shows, after which its watch is dead.
        const isGone = event === 'rename' && name === basename(path);
        if (isGone) this.#forget(path);
        const touched = name === null || isGone ? undefined : join(path, name);
        if (touched === undefined || this.#watchers.has(touched) || this.#events?.length === MOST_EVENTS) {
          this.#events = undefined;
        } else this.#events?.push(touched);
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
