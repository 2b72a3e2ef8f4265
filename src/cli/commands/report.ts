import { lstat, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Command } from 'commander';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { inert, noteWarnings, print, printJson } from '../print/terminal.ts';
import { type OpenedApp, queryCommand, type QueryOptions, withQuery } from '../query.ts';

/** By renaming, so that a reader never sees half a file, and a symlink of that name is replaced and not followed. */
async function replaceFile(path: string, content: Iterable<string>): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content, { flag: 'wx' });
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new AftershockError('invalid_request', `Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Pieces joined into writes of a useful size. */
function* batched(pieces: Iterable<string>): Generator<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < 1_000_000) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

async function writeReport({ repository, root = process.cwd() }: OpenedApp) {
  const [{ communitiesOf }, { graphJson }, { graphReport }, { allLinks }] = await Promise.all([
    import('../../present/report/communities.ts'),
    import('../../present/report/graph-json.ts'),
    import('../../present/report/graph-report.ts'),
    import('../../present/report/graphify-links.ts'),
  ]);
  const folder = join(root, 'graphify-out');
  if ((await lstat(folder).catch(() => undefined))?.isDirectory() === false) {
    throw new AftershockError('invalid_request', `${folder} is a file or a symlink, and must be a folder. Remove it.`);
  }
  await mkdir(folder, { recursive: true });

  const { snapshot } = repository;
  const links = allLinks(snapshot.graph);
  const communities = communitiesOf(snapshot.graph.nodeCount, links);
  const report = [graphReport(repository, links, communities)];
  const files = new Map<string, Iterable<string>>([
    [join(root, 'GRAPH_REPORT.md'), report],
    // Where Graphify itself puts it.
    [join(folder, 'GRAPH_REPORT.md'), report],
    [join(folder, 'graph.json'), batched(graphJson(snapshot, links, communities))],
  ]);
  for (const [path, content] of files) await replaceFile(path, content);
  return {
    files: [...files.keys()],
    nodes: snapshot.graph.nodeCount,
    links: links.length,
    communities: communities.length,
  };
}

export function addCommands(program: Command): void {
  queryCommand(program, 'report')
    .alias('update')
    .description('Writes or refreshes GRAPH_REPORT.md and graphify-out/graph.json.')
    .argument('[folder]', 'a folder of the repository', '.')
    .action((folder: string, { json }: QueryOptions, command: Command) =>
      withQuery(
        command,
        async (query) => {
          const { warnings } = query.repository;
          const written = await writeReport(query);
          const files = written.files.map((path) => relative('.', path)).join(', ');
          if (json) printJson({ ...written, warnings });
          else
            print(
              inert(
                `Wrote ${files}: ${written.nodes} nodes, ${written.links} edges, ${written.communities} communities.`,
              ),
            );
          noteWarnings(warnings);
        },
        folder,
      ),
    );
}
