import { messageOf, type Warning } from '../model/errors.ts';
import type { FileRecord } from '../model/graph.ts';
import type { RunOptions, Snapshot } from '../model/repository.ts';
import type { VoyageSettings } from '../model/settings.ts';
import { sure } from '../model/sure.ts';
import type { Store } from '../store/store.ts';
import type { EmbeddedFile } from '../store/vectors.ts';
import { pacedEmbedder } from './pace.ts';
import { passagesOf } from './passages.ts';

/** Vectors are stored after about this many, so a run that is cut off loses little. */
const GROUP_SYMBOLS = 1000;

interface Run {
  voyage: VoyageSettings;
  store: Store;
  snapshot: Snapshot;
  embed: ReturnType<typeof pacedEmbedder>;
}

const stampOf = ({ hash }: FileRecord, model: string) => `${model} ${hash}`;

/**
 * Embeds the symbols of the stored index that have no vector yet. It throws only when aborted: a failure, or the end
 * of `patienceMs`, is a warning, and the next run goes on from there.
 */
export async function embedIndex(
  voyage: VoyageSettings,
  store: Store,
  name: string,
  { signal, onProgress, patienceMs }: RunOptions & { patienceMs?: number } = {},
): Promise<{ tokens: number; warnings: Warning[] }> {
  let tokens = 0;
  try {
    const snapshot = await store.open(name);
    const signals = [signal ?? [], patienceMs === undefined ? [] : AbortSignal.timeout(patienceMs)].flat();
    const embed = pacedEmbedder(voyage, AbortSignal.any(signals), (spent) => (tokens += spent));
    if (snapshot) await embedChanges({ voyage, store, snapshot, embed }, onProgress);
    return { tokens, warnings: [] };
  } catch (error) {
    signal?.throwIfAborted();
    const next = tokens > 0 ? 'goes on from here' : 'tries again';
    const message = `Some symbols were not embedded, so semantic search finds them by their words alone. ${messageOf(error)}. The next "aftershock index" ${next}.`;
    return { tokens, warnings: [{ code: 'embeddings_incomplete', message }] };
  }
}

async function embedChanges(run: Run, onProgress: RunOptions['onProgress']): Promise<void> {
  const { graph, manifest } = run.snapshot;
  const { vectors } = run.store;
  const { model } = run.voyage;
  const stamps = await vectors.stamps(manifest.name);
  const hasSymbols = (path: string) => graph.nodesIn(path).length > 1;
  const gone = [...stamps.keys()].filter((path) => !hasSymbols(path)).map((path) => ({ path, symbols: [] }));
  if (gone.length > 0) await vectors.put(manifest.name, model, gone);

  const stale = graph.files.filter((file) => hasSymbols(file.path) && stamps.get(file.path) !== stampOf(file, model));
  let group: FileRecord[] = [];
  let symbols = 0;
  for (const [index, file] of stale.entries()) {
    group.push(file);
    symbols += graph.nodesIn(file.path).length;
    if (symbols < GROUP_SYMBOLS && index < stale.length - 1) continue;
    onProgress?.({ phase: 'embedding', done: index + 1 - group.length, total: stale.length });
    await embedFiles(run, group);
    group = [];
    symbols = 0;
  }
}

async function embedFiles({ voyage, store, snapshot, embed }: Run, records: FileRecord[]): Promise<void> {
  const { name } = snapshot.manifest;
  const texts = await snapshot.texts(records.map(({ path }) => path));
  const files = records.map((record) => ({
    record,
    passages: passagesOf(snapshot.graph, record.path, sure(texts.get(record.path)), voyage.model),
  }));
  const byKey = new Map(files.flatMap(({ passages }) => passages.map((passage) => [passage.key, passage] as const)));
  const known = await store.vectors.find(name, [...byKey.keys()]);

  const [outcome] = await Promise.allSettled([embed([...byKey.values()], known)]);

  // What was paid for is kept even after a failure. An unfinished file gets a stamp that matches no text.
  const embedded = files.map(({ record, passages }): EmbeddedFile => {
    const symbols = passages.flatMap(({ name: symbol, key }) => {
      const vector = known.get(key);
      return vector ? [{ name: symbol, key, vector }] : [];
    });
    const stamp = symbols.length === passages.length ? stampOf(record, voyage.model) : 'unfinished';
    return { path: record.path, stamp, symbols };
  });
  await store.vectors.put(name, voyage.model, embedded);
  if (outcome.status === 'rejected') throw outcome.reason;
}
