import { LRUCache } from 'lru-cache';
import type { Side } from '../../diff/patch.ts';
import { outspokenFacts } from '../../extract/extract-facts.ts';
import { isResolverConfig } from '../../languages/paths.ts';
import { derived } from '../../model/derived.ts';
import { type Facts, PROVIDES } from '../../model/facts.ts';
import type { FileGraph, Graph } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { createResolver } from '../../resolve/resolver.ts';
import type { FileReading } from '../change/reading.ts';

/** What an overlay needs of a snapshot. */
export interface Underlay extends Pick<Snapshot, 'texts'> {
  graph: Pick<Graph, 'files' | 'file' | 'topicOf'>;
}

/** Counted in characters of source. Facts take about ten times as many bytes. */
const CACHED_CHARACTERS = 8_000_000;
const parsedOf = derived((_: Underlay) => new LRUCache<string, Loaded>({ maxSize: CACHED_CHARACTERS }));

/** A file as the resolver may ask for it. */
interface Loaded {
  facts: Facts | undefined;
  config: string | undefined;
}

const loaded = async (path: string, text: string, parse = true): Promise<Loaded> => ({
  facts: parse ? await outspokenFacts(path, text) : undefined,
  config: isResolverConfig(path) ? text : undefined,
});

/**
 * The indexed repository with some files added, replaced or taken away. It parses only the files that the resolver
 * asks for, so the language's own rules can say what a change does without a second index.
 */
export class Overlay {
  readonly #snapshot: Underlay;
  readonly #paths: Set<string>;
  readonly #laid: Map<string, { text: string; file?: Loaded }>;
  /** The files of the index that were asked for, here or in an overlay that this one is a copy of. */
  readonly #indexed: Map<string, Loaded>;

  constructor(snapshot: Underlay, base?: Overlay) {
    this.#snapshot = snapshot;
    this.#paths = new Set(base ? base.#paths : snapshot.graph.files.map(({ path }) => path));
    this.#laid = new Map(base && base.#laid);
    this.#indexed = base ? base.#indexed : new Map();
  }

  remove(path: string): void {
    this.#paths.delete(path);
  }

  /** With no text, the file only exists, or keeps the text that the index has. */
  put(path: string, text: string | undefined): void {
    this.#paths.add(path);
    if (text !== undefined) this.#laid.set(path, { text });
  }

  async #load(paths: Iterable<string>): Promise<void> {
    const unread: string[] = [];
    for (const path of paths) {
      const laid = this.#laid.get(path);
      if (laid) laid.file ??= await loaded(path, laid.text);
      else unread.push(path);
    }
    for (const [path, text] of await this.#snapshot.texts(unread)) {
      const status = this.#snapshot.graph.file(path)?.status;
      const file = await loaded(path, text, status === 'parsed' || status === 'partial');
      this.#indexed.set(path, file);
      parsedOf(this.#snapshot).set(path, file, { size: text.length + 1 });
    }
  }

  /** Adds the file to `lacking` if it is there and not loaded yet. */
  #file(path: string, lacking: Set<string>): Loaded | undefined {
    const laid = this.#laid.get(path);
    const file = laid ? laid.file : (this.#indexed.get(path) ?? parsedOf(this.#snapshot).get(path));
    if (file && !laid) this.#indexed.set(path, file);
    if (!file && (laid || this.#snapshot.graph.file(path))) lacking.add(path);
    return file;
  }

  /** The resolver cannot wait for a text, so it runs again until it has asked for none that is not loaded. */
  async resolve(paths: readonly string[]): Promise<Map<string, FileGraph>> {
    const sorted = [...this.#paths].sort();
    for (;;) {
      const lacking = new Set<string>();
      const facts = (path: string) => this.#file(path, lacking)?.facts;
      const stored = (path: string) => ({ surface: '', provides: this.#snapshot.graph.topicOf(PROVIDES, path) ?? [] });
      const resolver = createResolver({
        paths: sorted,
        facts,
        text: (path) => this.#file(path, lacking)?.config,
        summary: (path) => (this.#laid.has(path) ? facts(path) : stored(path)),
      });
      const known = paths.filter((path) => this.#paths.has(path) && facts(path));
      const graphs = new Map(known.map((path) => [path, resolver.resolve(path).graph]));
      if (lacking.size === 0) return graphs;
      await this.#load(lacking);
    }
  }
}

/** The repository on one side of a change. */
export function overlayOf(snapshot: Underlay, files: readonly FileReading[], side: Side): Overlay {
  const overlay = new Overlay(snapshot);
  const [here, there] = side === 'before' ? (['oldPath', 'newPath'] as const) : (['newPath', 'oldPath'] as const);
  for (const file of files) if (file[there] !== undefined && file[there] !== file[here]) overlay.remove(file[there]);
  for (const file of files) {
    // A syntax error hides symbols, which would look like their removal.
    const isSound = !file.symbols.some(({ kind }) => kind === 'unknown');
    if (file[here] !== undefined) overlay.put(file[here], file.texts?.[isSound ? side : file.texts.indexed]);
  }
  return overlay;
}
