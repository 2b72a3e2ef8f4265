import assert from 'node:assert/strict';
import { commandIn } from '../support/cli.js';
import { repoWithRunners, runnerEnv } from '../support/runners.js';

/**
 * A project in which `price` gave 41 and now gives 42. Its test prints PRICE_RAN and fails; an unrelated one would print
 * OTHER_RAN. `source` is the file with the 41.
 */
export function brokenProject(files, source) {
  const repo = repoWithRunners(files);
  repo.write({ [source]: files[source].replace('41', '42') });
  const aftershock = commandIn(repo.folder, runnerEnv);
  async function run(command, { from = '', options = [] } = {}) {
    const words = Array.isArray(command) ? command : command.split(' ');
    const { status, stdout, stderr } = await aftershock(['tests', ...options, '--', ...words], {
      cwd: `${repo.folder}/${from}`,
    });
    return { status, output: stdout + stderr };
  }
  return {
    repo,
    run,
    async failsNarrowly(command, options) {
      const { status, output } = await run(command, options);
      assert.match(output, /PRICE_RAN/);
      assert.doesNotMatch(output, /OTHER_RAN/);
      assert.notEqual(status, 0, output);
      return output;
    },
    async passes(command, options) {
      const { status, output } = await run(command, options);
      assert.equal(status, 0, output);
      return output;
    },
  };
}
