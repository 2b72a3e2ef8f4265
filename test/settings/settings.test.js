import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { readSettings } from '../../src/settings/read-settings.ts';
import { loadSettingsFile } from '../../src/settings/settings-file.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';

test('empty variables count as unset, so nothing outside is used', () => {
  const settings = readSettings({
    NEO4J_URI: '',
    ANTHROPIC_API_KEY: ' ',
    VOYAGE_API_KEY: '',
    AFTERSHOCK_API_KEYS: '',
    AFTERSHOCK_HOME: '~/x',
  });
  assert.deepEqual(
    [settings.neo4j, settings.agent.anthropic, settings.voyage, settings.access.keys],
    [undefined, undefined, undefined, []],
  );
  assert.equal(settings.home, join(homedir(), 'x'));
});

test('a key reads everything unless it says otherwise', () => {
  assert.deepEqual(readSettings({ AFTERSHOCK_API_KEYS: 'a, b:write ,c:read:one+two,' }).access.keys, [
    { key: 'a', write: false },
    { key: 'b', write: true },
    { key: 'c', write: false, repos: ['one', 'two'] },
  ]);
});

test('a bad setting is named, and its secret is not', () => {
  const faults = [
    [{ AFTERSHOCK_API_KEYS: 'a,s3cret:admin' }, /Entry 2 of AFTERSHOCK_API_KEYS/],
    [{ AFTERSHOCK_API_KEYS: 's3cret:read:' }, /empty repository name/],
    [{ AFTERSHOCK_API_KEYS: ',' }, /holds no key/],
    [{ NEO4J_URI: 'bolt://127.0.0.1' }, /NEO4J_PASSWORD is missing/],
    [{ NEO4J_URI: 'bolt://neo4j:s3cret@127.0.0.1' }, /holds credentials/],
    [{ NEO4J_URI: 'http://neo4j:s3cret@127.0.0.1' }, /NEO4J_URI must be a URL/],
    [{ AFTERSHOCK_MAX_TURNS: '1.5' }, /AFTERSHOCK_MAX_TURNS must be a whole number/],
    [{ AFTERSHOCK_CORS_ORIGINS: '*' }, /not an origin/],
  ];
  for (const [env, expected] of faults) {
    assert.throws(
      () => readSettings(env),
      ({ code, message }) => code === 'invalid_settings' && expected.test(message) && !message.includes('s3cret'),
    );
  }
});

test('a settings file may be as Windows saves it, and the environment wins over it', () => {
  const folder = scratchFolder();
  const text = '\uFEFFA=1\r\n# note\r\nexport B="x # y"\r\nC=3\r\n';
  writeFiles(folder, { utf8: text, utf16: Buffer.from(text, 'utf16le'), cr: text.replaceAll('\n', '') });
  for (const name of ['utf8', 'utf16', 'cr']) {
    const env = { C: 'set' };
    loadSettingsFile(join(folder, name), env);
    assert.deepEqual(env, { A: '1', B: 'x # y', C: 'set' });
  }
  assert.throws(() => loadSettingsFile(join(folder, 'none'), {}), /Cannot read the settings file .*none/);
});
