// Finds where tests begin and end. `node --test` gives each file a process, so it needs no hook.
const { existsSync, realpathSync } = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const { isMainThread } = require('node:worker_threads');

const JEST_ADAPTER = /[\\/]jest-(?:circus|jasmine2)[\\/](?:build[\\/])?(?:runner|index)\.js$/;
const OUTCOMES = { passed: 'passed', failed: 'failed', todo: 'passed' };

/** Jest hands each file to one function of its test framework, in a worker or in its own process. */
function hookJest(probe) {
  let isFirst = true;
  const recording = (run) =>
    async function (...args) {
      const [file, from] = [args[4], probe.now()];
      if (isFirst) probe.flush('loose');
      isFirst = false;
      let outcome = 'failed';
      try {
        const result = await run(...args);
        for (const { ancestorTitles, title, status } of result.testResults)
          probe.emit('test', {
            file,
            name: [...ancestorTitles, title].join(' > '),
            outcome: OUTCOMES[status] ?? 'skipped',
          });
        if (!result.testExecError) outcome = undefined;
        return result;
      } finally {
        probe.flush('test', { file, outcome, from, to: probe.now(), alone: true });
      }
    };
  Module._load = new Proxy(Module._load, {
    apply(load, self, args) {
      const loaded = Reflect.apply(load, self, args);
      if (!JEST_ADAPTER.test(args[0])) return loaded;
      return typeof loaded === 'function'
        ? recording(loaded)
        : { __esModule: true, default: recording(loaded.default) };
    },
  });
}

exports.hook = (probe) => {
  hookJest(probe);
  // It does not tell which tests a filter left out.
  const options = [...process.execArgv, process.env.NODE_OPTIONS].join(' ');
  if (/--test-(?:(?:name|skip)-pattern|only)(?!=false)/.test(options)) probe.emit('loose', { blind: true });
  const main =
    isMainThread && existsSync(process.argv[1] ?? '') ? realpathSync(process.argv[1]).replaceAll('\\', '/') : '';
  const add = (...args) =>
    process.argv.splice(process.argv.includes('--') ? process.argv.indexOf('--') : Infinity, 0, ...args);
  // Where `mocha` starts another process, that one gets the same arguments.
  const mochaHooks = path.join(__dirname, 'mocha.cjs');
  if (/\/mocha\/bin\/[^/]+$/.test(main) && !process.argv.includes(mochaHooks)) add('--require', mochaHooks);
  if (main.endsWith('/vitest/vitest.mjs')) {
    if (!process.argv.some((arg) => arg.startsWith('--reporter'))) add('--reporter=default');
    add(`--reporter=${path.join(__dirname, 'vitest-reporter.mjs')}`);
    // This process reads every file that any test imports.
    probe.ignoresReads = true;
  }
};
