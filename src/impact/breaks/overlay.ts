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
const parsedOf = derived((_: Underlay) => new LRUCache<string, Facts>({ maxSize: CACHED_CHARACTERS }));

/**
 * The indexed repository with some files added, replaced or taken away. It parses only the files that the resolver
 * asks for, so the language's own rules can say what a change does without a second index.
 */
export class Overlay {
  readonly #snapshot: Underlay;
  readonly #paths: Set<string>;
  readonly #configs = new Map<string, string>();
  readonly #facts = new Map<string, Facts | undefined>();

  constructor(snapshot: Underlay, base?: Overlay) {
    this.#snapshot = snapshot;
    this.#paths = new Set(base ? base.#paths : snapshot.graph.files.map(({ path }) => path));
    if (base) [this.#configs, this.#facts] = [new Map(base.#configs), new Map(base.#facts)];
  }

  remove(path: string): void {
    this.#paths.delete(path);
  }

  /** With no text, the file only exists, or keeps the text that the index has. */
  async put(path: string, text: string | undefined): Promise<void> {
    this.#paths.add(path);
    if (text !== undefined) await this.#read(path, text, true);
  }

  async #read(path: string, text: string, parse: boolean): Promise<void> {
    if (isResolverConfig(path)) this.#configs.set(path, text);
    this.#facts.set(path, parse ? await outspokenFacts(path, text) : undefined);
  }

  #isParsed(path: string): boolean {
    const status = this.#snapshot.graph.file(path)?.status;
    return status === 'parsed' || status === 'partial';
  }

  async #load(paths: Iterable<string>): Promise<void> {
    const parsed = parsedOf(this.#snapshot);
    const wanted = [...paths].filter((path) => !this.#facts.has(path));
    for (const path of wanted) this.#facts.set(path, parsed.get(path));
    const unread = wanted.filter((path) => !this.#facts.get(path) || isResolverConfig(path));
    for (const [path, text] of await this.#snapshot.texts(unread)) {
      await this.#read(path, text, this.#isParsed(path));
      parsed.set(path, this.#facts.get(path), { size: text.length + 1 });
    }
  }

  /** The resolver cannot wait for a text, so it runs again until it has asked for none that is not loaded. */
  async resolve(paths: readonly string[]): Promise<Map<string, FileGraph>> {
    const { graph } = this.#snapshot;
    const sorted = [...this.#paths].sort();
    for (let lacking = new Set(paths); ;) {
      await this.#load(lacking);
      const asked = (lacking = new Set());
      const ask = (path: string) => void (this.#facts.has(path) || !graph.file(path) || asked.add(path));
      const resolver = createResolver({
        paths: sorted,
        facts: (path) => this.#facts.get(path) ?? ask(path),
        text: (path) => this.#configs.get(path) ?? ask(path),
        summary: (path) => this.#facts.get(path) ?? { surface: '', provides: graph.topicOf(PROVIDES, path) ?? [] },
      });
      const known = paths.filter((path) => this.#paths.has(path) && this.#facts.get(path));
      const graphs = new Map(known.map((path) => [path, resolver.resolve(path).graph]));
      if (asked.size === 0) return graphs;
    }
  }
}

/** The repository on one side of a change. */
export async function overlayOf(snapshot: Underlay, files: readonly FileReading[], side: Side): Promise<Overlay> {
  const overlay = new Overlay(snapshot);
  const [here, there] = side === 'before' ? (['oldPath', 'newPath'] as const) : (['newPath', 'oldPath'] as const);
  for (const file of files) if (file[there] !== undefined && file[there] !== file[here]) overlay.remove(file[there]);
  for (const file of files) {
    // A syntax error hides symbols, which would look like their removal.
    const isSound = !file.symbols.some(({ kind }) => kind === 'unknown');
    if (file[here] !== undefined) await overlay.put(file[here], file.texts?.[isSound ? side : file.texts.indexed]);
  }
  return overlay;
}
