import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { redactUrls } from '../git/redact.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import type { Catalog, IndexReport, Progress, RunOptions } from '../model/repository.ts';

export interface Notes {
  info(message: string): void;
  warn(message: string): void;
}

/** The indexing that a server, HTTP or MCP, starts with. Clients can connect while it runs. */
export interface FirstIndex {
  /** The names of the sources that are indexed so far. */
  readonly names: readonly string[];
  readonly complete: boolean;
  /** Indexes the sources in turn. One that fails is an error only if no earlier index of it can answer. */
  run(notes: Notes, signal: AbortSignal): Promise<void>;
  /** After a failure, a repository that a client indexed takes the place of the sources. */
  recover(name: string): void;
  /** Returns once it is complete. Throws its error if it failed, and `indexing` if it takes longer than `patienceMs`. */
  wait(patienceMs: number, options?: RunOptions): Promise<void>;
}

function describeReport({ manifest: { name, counts }, milliseconds }: IndexReport): string {
  const uses = counts.resolved + counts.unresolved;
  const resolved = uses > 0 ? `, ${Math.floor((100 * counts.resolved) / uses)}% of uses resolved` : '';
  return `Indexed ${name} in ${(milliseconds / 1000).toFixed(1)} s: ${counts.files} files, ${counts.symbols} symbols, ${counts.commits} commits${resolved}.`;
}

/** It names no repository, as anyone may ask /readyz. */
function stillIndexing({ phase, done, total }: Progress): AftershockError {
  const step = total > 0 ? `${phase}, ${done} of ${total}` : phase;
  return new AftershockError('indexing', `The first index is still being built (${step}). Try again in a few seconds.`);
}

export function firstIndexOf(catalog: Catalog, sources: readonly string[]): FirstIndex {
  const settled = Promise.withResolvers<void>();
  const watchers = new Set<RunOptions>();
  const names: string[] = [];
  let progress: Progress = { phase: 'starting', done: 0, total: 0 };
  let failure: unknown;
  let complete = sources.length === 0;

  function onProgress(now: Progress): void {
    progress = now;
    for (const watcher of watchers) watcher.onProgress?.(now);
  }

  async function indexOne(source: string, notes: Notes, signal: AbortSignal): Promise<string> {
    const shown = redactUrls(source);
    notes.info(`Indexing ${shown}`);
    try {
      const report = await catalog.index({ source }, { signal, onProgress });
      notes.info(describeReport(report));
      for (const warning of report.warnings) notes.warn(warning.message);
      return report.manifest.name;
    } catch (error) {
      if (signal.aborted || (error instanceof AftershockError && error.code.startsWith('store_'))) throw error;
      const earlier = (await catalog.list()).find(({ origin }) => origin === shown || origin === resolve(source));
      if (!earlier) throw error;
      notes.warn(`Serving the last good index of ${shown}, which could not be refreshed: ${messageOf(error)}`);
      return earlier.name;
    }
  }

  return {
    names,
    get complete() {
      return complete;
    },
    async run(notes, signal) {
      try {
        for (const source of sources) names.push(await indexOne(source, notes, signal));
        complete = true;
      } catch (error) {
        failure = error;
        throw error;
      } finally {
        settled.resolve();
      }
    },
    recover(name) {
      if (complete || !failure) return;
      names.push(name);
      complete = true;
    },
    async wait(patienceMs, options = {}) {
      if (complete) return;
      watchers.add(options);
      try {
        await Promise.race([settled.promise, sleep(patienceMs, undefined, { ref: false, signal: options.signal })]);
      } finally {
        watchers.delete(options);
      }
      if (!complete) throw failure ?? stillIndexing(progress);
    },
  };
}
