import { AftershockError } from '../model/errors.ts';
import type { Snapshot } from '../model/repository.ts';
import type { Backend, Root } from './backend.ts';
import { type Contents, readContents } from './contents.ts';
import { textKey } from './format/page.ts';
import { damaged } from './format/version.ts';
import { openGraph } from './graph/open-graph.ts';
import { lazy } from './lazy.ts';
import type { Lineage } from './store.ts';

const lastContents = new WeakMap<Lineage, Contents>();

export async function openSnapshot(backend: Backend, root: Root, lineage: Lineage = {}): Promise<Snapshot> {
  const { name, version } = root.manifest;
  const contents = await readContents(backend.parts(name), root, lastContents.get(lineage));
  lastContents.set(lineage, contents);
  const { entries, listing, commits } = contents;
  const graph = lazy(() => openGraph(entries, { listing, shelf: lineage.shelf }));

  async function lostText(path: string): Promise<AftershockError> {
    if ((await backend.manifest(name))?.version === version) return damaged(name, `the text of ${path} is missing`);
    return new AftershockError('index_conflict', `The index of ${name} was replaced during this question. Ask again.`);
  }

  return {
    manifest: root.manifest,
    get graph() {
      return graph();
    },
    terms: entries.map(({ terms }) => terms),
    get commits() {
      return commits();
    },
    async texts(paths) {
      const records = [...new Set(paths)].flatMap((path) => entries[listing.fileIndex(path)]?.record ?? []);
      const texts = new Map<string, string>();
      if (records.length === 0) return texts;
      const stored = await backend.texts(name, records.map(textKey));
      for (const record of records) {
        const text = stored.get(textKey(record));
        if (text === undefined) throw await lostText(record.path);
        texts.set(record.path, text);
      }
      return texts;
    },
    async filesContaining(text) {
      const keys = new Set(await backend.search(name, text));
      return entries.flatMap(({ record }) => (keys.has(textKey(record)) ? record.path : []));
    },
  };
}
