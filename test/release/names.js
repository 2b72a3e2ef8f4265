// Every name outside the OpenAPI document that a user's program can depend on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import manifest from '../../package.json' with { type: 'json' };
import { buildProgram } from '../../src/cli/main.ts';
import * as client from '../../src/client/client.ts';
import { ERROR_STATUS } from '../../src/model/errors.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { PROJECT } from '../support/cli.js';

export const RELEASED_NAMES = join(import.meta.dirname, 'fixtures/names.txt');

function* commandNames(command, words) {
  yield* command.registeredArguments.map((_, at) => `${words} (argument ${at + 1})`);
  for (const { long, argChoices = [] } of command.options) {
    yield* [`${words} ${long}`, ...argChoices.map((choice) => `${words} ${long} ${choice}`)];
  }
  for (const inner of command.commands) {
    yield* [inner.name(), ...inner.aliases()].map((name) => `${words} ${name}`);
    yield* commandNames(inner, `${words} ${inner.name()}`);
  }
}

export function settingNames() {
  const set = { NEO4J_URI: 'bolt://localhost', NEO4J_PASSWORD: 'any', ANTHROPIC_API_KEY: 'any', VOYAGE_API_KEY: 'any' };
  const read = new Set();
  readSettings(new Proxy(set, { get: (_, name) => (read.add(name), set[name]) }));
  return [...read].filter((name) => /^(AFTERSHOCK|NEO4J|ANTHROPIC|VOYAGE)_/.test(name));
}

export async function currentNames() {
  const action = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8'));
  const labelled = (label, names) => names.map((name) => `${label} ${name}`);
  return [
    ...commandNames(await buildProgram(), 'aftershock'),
    ...labelled('setting', settingNames()),
    ...Object.entries(ERROR_STATUS).map(([code, status]) => `error ${code} ${status}`),
    ...labelled('export', Object.keys(manifest.exports)),
    ...labelled('client', [
      ...Object.keys(client),
      ...Object.keys(client.createClient({ baseUrl: 'http://localhost' })),
    ]),
    ...labelled('action input', Object.keys(action.inputs)),
    ...labelled('action output', Object.keys(action.outputs)),
  ].sort();
}
