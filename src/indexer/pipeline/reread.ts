import { setImmediate } from 'node:timers/promises';
import { isResolverConfig } from '../../languages/paths.ts';
import type { Snapshot } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import type { Project } from '../../resolve/project.ts';
import { createResolver } from '../../resolve/resolver.ts';
import { packFile } from '../../store/format/pack-file.ts';
import type { PackedFile } from '../../store/format/page.ts';
import { openGraph } from '../../store/graph/open-graph.ts';
import { analyse, recordOf } from '../files/read-file.ts';
import { resolveRecord } from './resolve-changes.ts';

const OTHER_RELEASE = {
  code: 'other_release',
  message:
    'Another release of Aftershock wrote this index, so its files were parsed again in memory. ' +
    'The answer is complete. Run "aftershock index" to spare that time.',
};

/**
 * The snapshot as this release would have written it, built from the texts that it holds. That needs no checkout and
 * writes nothing, so replicas of several releases can share one store.
 */
export async function reread(stored: Snapshot): Promise<Snapshot> {
  const paths = stored.graph.files.map(({ path }) => path);
  const texts = await stored.texts(paths);
  const files = new Map<string, Awaited<ReturnType<typeof analyse>>>();
  for (const { path, status } of stored.graph.files) {
    const text = sure(texts.get(path));
    const wasUnread = text === '' && (status === 'too_large' || status === 'failed');
    files.set(path, await analyse(path, text, wasUnread ? status : undefined));
    await setImmediate();
  }
  const facts = (path: string) => files.get(path)?.facts;
  const text = (path: string) => (isResolverConfig(path) ? texts.get(path) : undefined);
  const project: Project = { paths, facts, summary: facts, text };
  const resolver = createResolver(project);
  const packed: PackedFile[] = [];
  for (const { path, hash } of stored.graph.files) {
    const { status, topics } = sure(files.get(path));
    const record = recordOf(path, sure(texts.get(path)), hash, status);
    packed.push({ record, graph: packFile(path, resolveRecord(record, project, resolver, topics).graph) });
    await setImmediate();
  }
  return withGraph(stored, packed);
}

/** Apart from `reread`, so that the snapshot does not keep its texts and facts alive. */
const withGraph = (stored: Snapshot, packed: PackedFile[]): Snapshot => ({
  manifest: { ...stored.manifest, warnings: [...stored.manifest.warnings, OTHER_RELEASE] },
  graph: openGraph(packed),
  terms: stored.terms,
  get commits() {
    return stored.commits;
  },
  texts: (paths) => stored.texts(paths),
  filesContaining: (text) => stored.filesContaining(text),
});
