import { createWriteStream } from 'node:fs';
import { lstat, mkdir, rename, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { communitiesOf } from '../../present/report/communities.ts';
import { graphJson } from '../../present/report/graph-json.ts';
import { graphReport } from '../../present/report/graph-report.ts';
import { allLinks } from '../../present/report/graphify-links.ts';
import { inert, noteWarnings, print, printJson } from '../print/terminal.ts';
import { type OpenedApp, queryCommand, type QueryOptions, withQuery } from '../query.ts';

/** By renaming, so that a reader never sees half a file, and a symlink of that name is replaced and not followed. */
async function replaceFile(path: string, content: Iterable<string>): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await pipeline(content, createWriteStream(draft, { flags: 'wx', highWaterMark: 2 ** 20 }));
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new AftershockError('invalid_request', `Cannot write ${path}: ${messageOf(cause)}`, { cause });
  }
}

async function report({ repository, root = process.cwd() }: OpenedApp, json?: boolean): Promise<void> {
  const folder = join(root, 'graphify-out');
  if ((await lstat(folder).catch(() => undefined))?.isDirectory() === false) {
    throw new AftershockError('invalid_request', `${folder} is a file or a symlink, and must be a folder. Remove it.`);
  }
  await mkdir(folder, { recursive: true });

  const { snapshot, warnings } = repository;
  const links = allLinks(snapshot.graph);
  const communities = communitiesOf(snapshot.graph.nodeCount, links);
  const text = [graphReport(repository, links, communities)];
  const files = new Map<string, Iterable<string>>([
    [join(root, 'GRAPH_REPORT.md'), text],
    // Where Graphify itself puts it.
    [join(folder, 'GRAPH_REPORT.md'), text],
    [join(folder, 'graph.json'), graphJson(snapshot, links, communities)],
  ]);
  for (const [path, content] of files) await replaceFile(path, content);
  const counts = { nodes: snapshot.graph.nodeCount, links: links.length, communities: communities.length };
  const names = [...files.keys()].map((path) => relative('.', path)).join(', ');
  if (json) printJson({ files: [...files.keys()], ...counts, warnings });
  else print(inert(`Wrote ${names}: ${counts.nodes} nodes, ${counts.links} edges, ${counts.communities} communities.`));
  noteWarnings(warnings);
}

export function addCommands(program: Command): void {
  queryCommand(program, 'report')
    .alias('update')
    .description('Writes or refreshes GRAPH_REPORT.md and graphify-out/graph.json.')
    .argument('[folder]', 'a folder of the repository', '.')
    .action((folder: string, { json }: QueryOptions, command: Command) =>
      withQuery(command, (query) => report(query, json), folder),
    );
}
