import { hash } from 'node:crypto';
import { AftershockError } from '../model/errors.ts';
import type { Root, Switch, Writer } from './backend.ts';
import { readParts } from './contents.ts';
import { packCommits, readCommits, SEGMENT_LENGTH } from './format/history-segment.ts';
import { packPage, PAGE_COUNT, pageOf, readPage, textKey, type PackedFile } from './format/page.ts';
import type { Update } from './store.ts';

/** Each changed path with its new entry, or null if it is removed. */
type Edits = Map<string, (PackedFile & { terms?: Uint32Array }) | null>;

/** Puts the parts that `update` changes, and gives the root that names them. */
export async function writeUpdate(writer: Writer, update: Update): Promise<Switch> {
  const base = update.baseVersion === undefined ? undefined : writer.root;
  if (base?.manifest.version !== update.baseVersion) {
    throw new AftershockError(
      'index_conflict',
      `Another process has just changed the index of ${update.name}. Try again.`,
    );
  }

  const edits: Edits = new Map(update.removed.map((path) => [path, null]));
  for await (const { record, graph, content } of update.files) {
    edits.set(record.path, { record, graph, terms: content?.terms });
    if (content) await writer.putText(textKey(record), content.text);
  }
  const { pages, retiredTexts } = await writePages(writer, update.name, base, edits);
  const history = await writeHistory(writer, update, base);

  const root: Root = { manifest: update.manifest(), pages, history };
  if (!base) return { root, chart: update.chart, retired: 'all' };
  const kept = new Set([...pages, ...history]);
  const retiredParts = [...base.pages, ...base.history].filter((key) => key && !kept.has(key));
  return { root, chart: update.chart, retired: [...retiredParts, ...retiredTexts] };
}

async function put(writer: Writer, bytes: Uint8Array): Promise<string> {
  const key = hash('sha256', bytes, 'base64url').slice(0, 22);
  await writer.putBytes(key, bytes);
  return key;
}

async function writePages(writer: Writer, name: string, base: Root | undefined, edits: Edits) {
  const pages = Array.from({ length: PAGE_COUNT }, (_, page) => base?.pages[page] ?? '');
  const editsByPage = Map.groupBy(edits, ([path]) => pageOf(path));
  const oldKeys = [...editsByPage.keys()].flatMap((page) => pages[page] || []);
  const oldPages = new Map((await readParts(writer, name, oldKeys)).map((bytes, index) => [oldKeys[index], bytes]));
  const retiredTexts: string[] = [];

  for (const [page, pageEdits] of editsByPage) {
    const oldPage = oldPages.get(pages[page]);
    const entries = new Map((oldPage ? readPage(oldPage) : []).map((entry) => [entry.record.path, entry]));
    for (const [path, edit] of pageEdits) {
      const old = entries.get(path);
      const sameText = old?.record.hash === edit?.record.hash;
      if (old && !sameText) retiredTexts.push(textKey(old.record));
      if (edit) {
        const terms = edit.terms ?? (sameText ? old?.terms : undefined);
        if (!terms) throw new Error(`The update of ${name} lacks the content of ${path}, which is new or changed.`);
        entries.set(path, { ...edit, terms });
      } else {
        entries.delete(path);
      }
    }
    pages[page] = entries.size === 0 ? '' : await put(writer, packPage(entries.values()));
  }
  return { pages, retiredTexts };
}

async function writeHistory(writer: Writer, { name, history }: Update, base: Root | undefined): Promise<string[]> {
  const stored = history.replace ? [] : (base?.history ?? []);
  if (history.commits.length === 0) return stored;
  // Segments are cut from the oldest commit on, so an update leaves the same ones as a fresh index.
  const newest = (await readParts(writer, name, stored.slice(0, 1))).flatMap(readCommits);
  const commits = [...history.commits, ...newest];
  const keys = stored.slice(1);
  for (let end = commits.length; end > 0; end -= SEGMENT_LENGTH) {
    keys.unshift(await put(writer, packCommits(commits.slice(Math.max(0, end - SEGMENT_LENGTH), end))));
  }
  return keys;
}
