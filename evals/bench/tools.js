import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { run } from './measure.js';

export const AFTERSHOCK = [process.execPath, join(import.meta.dirname, '../../bin/aftershock.js')];

const PEER_PACKAGES = { codegraph: { '@colbymchenry/codegraph': '1.6.1' }, gitnexus: { gitnexus: '1.6.12' } };

/** No tool phones home, and none sees the user's own settings or keys. */
export const environmentFor = (home) => ({
  PATH: `${dirname(process.execPath)}${delimiter}${process.env.PATH}`,
  HOME: home,
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
  GITNEXUS_NO_UPDATE_NOTIFIER: '1',
  GITNEXUS_LBUG_EXTENSION_INSTALL: 'load-only',
});

/** The commands of each tool. The peers are installed below `work`, outside the project. */
export function toolsIn(work, peers) {
  const cwd = join(work, 'peers');
  const bin = (name) => join(cwd, 'node_modules/.bin', name);
  if (!peers.every((name) => existsSync(bin(name)))) {
    mkdirSync(cwd, { recursive: true });
    const allowScripts = { '@ladybugdb/core': true, gitnexus: true };
    const dependencies = Object.assign({}, ...peers.map((name) => PEER_PACKAGES[name]));
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ private: true, dependencies, allowScripts }));
    run(['npm', 'install', '--no-audit', '--no-fund'], { cwd, env: { ...process.env, DO_NOT_TRACK: '1' } });
  }
  return {
    aftershock: {
      index: [...AFTERSHOCK, 'index'],
      update: [...AFTERSHOCK, 'index'],
      tests: ({ hub }) => [...AFTERSHOCK, 'tests', hub],
      callers: ({ hub, symbol }) => [...AFTERSHOCK, 'who-calls', `${hub}#${symbol}`, '--json'],
      impact: ({ hub }) => [...AFTERSHOCK, 'impact', hub, '--json'],
    },
    codegraph: {
      index: [bin('codegraph'), 'init'],
      update: [bin('codegraph'), 'sync'],
      tests: ({ hub }) => [bin('codegraph'), 'affected', hub, '-j'],
      callers: ({ symbol }) => [bin('codegraph'), 'callers', symbol, '-j'],
      impact: ({ symbol }) => [bin('codegraph'), 'impact', symbol, '-j'],
    },
    gitnexus: {
      index: [bin('gitnexus'), 'analyze', '--index-only', '.'],
      update: [bin('gitnexus'), 'analyze', '--index-only', '.'],
      impact: ({ hub, symbol }) => [bin('gitnexus'), 'impact', symbol, '--file', hub],
    },
  };
}
