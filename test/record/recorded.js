import assert from 'node:assert/strict';
import { consequencesOf } from '../../src/impact/answer/consequences.ts';
import { commandIn } from '../support/cli.js';
import { scratchCatalog } from '../support/indexed.js';
import { dedent } from '../support/resolved.js';
import { repoWithRunners, runnerEnv } from '../support/runners.js';

const dedented = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text && dedent(text)]));

/** A repository with the built command in it, and a way to ask which tests a change needs. */
export async function project(files) {
  const repo = repoWithRunners(dedented(files));
  const { catalog, store, settings } = await scratchCatalog();
  const run = commandIn(repo.folder, { ...runnerEnv, AFTERSHOCK_HOME: settings.home });

  async function choose(change) {
    await catalog.index({ source: repo.folder });
    const request = typeof change === 'string' ? { [change.includes('#') ? 'symbols' : 'files']: [change] } : change;
    return (await consequencesOf(await catalog.open('repo'), request)).selection;
  }
  return {
    ...repo,
    run,
    store,
    choose,
    commit: (changes) => repo.commit(dedented(changes)),
    /** The names of the selected test files, without folders, extensions and the word `test`. */
    needs: async (change) =>
      (await choose(change)).tests.map(({ path }) => path.replace(/^.*\/|\..*|_?[tT]est_?/g, '').toLowerCase()).sort(),
    async record(command, expected = 0) {
      const result = await run(['record', '--', ...command]);
      assert.equal(result.status, expected, result.stdout + result.stderr);
      return result;
    },
  };
}
