import { AftershockError } from '../model/errors.ts';
import type { Snapshot } from '../model/repository.ts';
import type { Backend, PartReader, Root } from './backend.ts';
import { readCommits } from './format/history-segment.ts';
import { byPath, readPage, textKey } from './format/page.ts';
import { damaged } from './format/version.ts';
import { openGraph } from './graph/open-graph.ts';
import { lazy } from './lazy.ts';

/** Reads these parts, in this order. */
export async function readParts(reader: PartReader, name: string, keys: readonly string[]): Promise<Uint8Array[]> {
  const parts = await reader.read(keys);
  return keys.map((key) => {
    const part = parts.get(key);
    if (!part) throw damaged(name, `part ${key} is missing`);
    return part;
  });
}

/** The files and the history of one version. */
export async function readContents(reader: PartReader, root: Root) {
  const pageKeys = root.pages.filter(Boolean);
  const parts = await readParts(reader, root.manifest.name, [...pageKeys, ...root.history]);
  const entries = parts.slice(0, pageKeys.length).flatMap(readPage).sort(byPath);
  return { entries, commits: lazy(() => parts.slice(pageKeys.length).flatMap(readCommits)) };
}

export async function openSnapshot(backend: Backend, root: Root): Promise<Snapshot> {
  const { name, version } = root.manifest;
  const { entries, commits } = await readContents(backend.parts(name), root);
  const { graph } = openGraph(entries);

  async function lostText(path: string): Promise<AftershockError> {
    if ((await backend.manifest(name))?.version === version) return damaged(name, `the text of ${path} is missing`);
    return new AftershockError('index_conflict', `The index of ${name} was replaced during this question. Ask again.`);
  }

  return {
    manifest: root.manifest,
    graph,
    terms: entries.map(({ terms }) => terms),
    get commits() {
      return commits();
    },
    async texts(paths) {
      const records = [...new Set(paths)].flatMap((path) => graph.file(path) ?? []);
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
      return graph.files.filter((record) => keys.has(textKey(record))).map(({ path }) => path);
    },
  };
}
