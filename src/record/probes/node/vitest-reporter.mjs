// A reporter, because that is the one thing that a command line can add to every project of a Vitest run.
import { fileURLToPath } from 'node:url';

const SETUP = fileURLToPath(new URL('vitest-setup.mjs', import.meta.url));

export default class {
  onInit({ projects }) {
    for (const { config } of projects) if (!config.browser?.enabled) config.setupFiles.unshift(SETUP);
  }
}
