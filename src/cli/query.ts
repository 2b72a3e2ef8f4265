import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { createApp, type LocalApp, openCatalog, type ProcessOptions } from '../app.ts';
import { AftershockError } from '../model/errors.ts';
import type { Repository, RunOptions } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import { shellLine } from '../model/shell.ts';
import { sourceBehind } from '../runners/build-folder.ts';
import { progressLine } from './print/progress.ts';
import { roleUnder, withParts } from './setup.ts';

export interface QueryOptions {
  repo?: string;
  json?: boolean;
}

/** The repository that a command means. */
export interface Target {
  repo: string;
  repository: Repository;
  /** The checkout's folder, if there is one. */
  root: string | undefined;
}

export interface OpenedApp extends Target {
  app: LocalApp;
}

type Parts = Pick<LocalApp, 'catalog' | 'settings' | 'close'>;

export const queryCommand = (program: Command, name: string): Command =>
  program
    .command(name)
    .option('--repo <name>', "an indexed repository, or its folder (default: the current folder's)")
    .option('--json', 'print JSON');

/** The name of a folder's repository, which is indexed first if it is new. */
async function repoAt(folder: string, { catalog, settings }: Parts, options: RunOptions): Promise<string> {
  const { root, name } = await catalog.locate(folder);
  if (name !== undefined) return name;
  const refuse = async (message: string) =>
    new AftershockError('unknown_repo', message, {
      suggestions: (await catalog.list()).slice(0, 20).map((known) => shellLine(['--repo', known.name])),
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

/** What `--repo` gives, unless that is no index's name but a folder. */
async function namedRepo(given: string | undefined, { catalog }: Parts): Promise<string | undefined> {
  if (given === undefined || !statSync(given, { throwIfNoEntry: false })?.isDirectory()) return given;
  return (await catalog.list()).find(({ name }) => name === given)?.name;
}

function withTarget<App extends Parts, Result>(
  command: Command,
  create: (settings: Settings, options: ProcessOptions) => Promise<App>,
  work: (query: Target & { app: App }) => Promise<Result>,
  folder: string,
): Promise<Result> {
  const progress = progressLine();
  return withParts(
    command,
    (settings) => create(settings, { lifetime: 'command', role: roleUnder(settings), onProgress: progress.show }),
    async (app) => {
      const open = async () => {
        const given = command.opts<QueryOptions>().repo;
        const repo =
          (await namedRepo(given, app)) ??
          (await repoAt(given ?? sourceBehind(folder), app, { onProgress: progress.show }));
        return { repo, repository: await app.catalog.open(repo) };
      };
      const { repo, repository } = await open().finally(progress.clear);
      return work({ app, repo, repository, root: repository.checkout?.root });
    },
  );
}

/** Runs `work` on the repository that the command means, indexed and fresh. */
export function withQuery<Result>(
  command: Command,
  work: (query: OpenedApp) => Promise<Result>,
  folder = '.',
): Promise<Result> {
  return withTarget(command, createApp, work, folder);
}

/** The same without the tools and the agent, which take as long to load as a small repository takes to answer. */
export const withRepository = <Result>(
  command: Command,
  work: (target: Target) => Promise<Result>,
  folder = '.',
): Promise<Result> =>
  withTarget(
    command,
    async (settings, options) => ({ settings, ...(await openCatalog(settings, options)) }),
    work,
    folder,
  );
