import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { createApp, type LocalApp } from '../app.ts';
import { AftershockError } from '../model/errors.ts';
import type { Repository, RunOptions } from '../model/repository.ts';
import { progressLine } from './print/progress.ts';
import { withParts } from './setup.ts';

export interface QueryOptions {
  repo?: string;
  json?: boolean;
}

export interface Query {
  app: LocalApp;
  repo: string;
  repository: Repository;
  /** The checkout's folder, if there is one. */
  root: string | undefined;
}

export const queryCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .option('--repo <name>', "an indexed repository (default: the current folder's)")
    .option('--json', 'print JSON');

/** The name of a folder's repository, which is indexed first if it is new. */
async function repoAt(folder: string, { catalog, settings }: LocalApp, options: RunOptions): Promise<string> {
  const { root, name } = await catalog.locate(folder);
  if (name !== undefined) return name;
  const refuse = async (message: string) =>
    new AftershockError('unknown_repo', message, {
      suggestions: (await catalog.list()).slice(0, 20).map((known) => `--repo ${known.name}`),
    });
  if (settings.neo4j)
    throw await refuse(
      `Neo4j has no index of ${root}, and a query never writes there. Run \`aftershock index\` first.`,
    );
  if ((root === homedir() || root === dirname(root)) && !existsSync(join(root, '.git'))) {
    throw await refuse(`${root} is no repository. Run this inside one, or name an indexed one with --repo.`);
  }
  return (await catalog.index({ source: root }, options)).manifest.name;
}

/** Runs `work` on the repository that the command means, indexed and fresh. */
export function withQuery<Result>(
  command: Command,
  work: (query: Query) => Promise<Result>,
  folder = '.',
): Promise<Result> {
  const progress = progressLine();
  return withParts(
    command,
    (settings) =>
      createApp(settings, {
        lifetime: 'command',
        role: settings.neo4j ? 'reader' : 'indexer',
        onProgress: progress.show,
      }),
    async (app) => {
      const open = async () => {
        const given = command.opts<QueryOptions>().repo;
        const repo = given ?? (await repoAt(folder, app, { onProgress: progress.show }));
        return { repo, repository: await app.catalog.open(repo) };
      };
      const { repo, repository } = await open().finally(progress.clear);
      return work({ app, repo, repository, root: repository.checkout?.root });
    },
  );
}
