import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'yaml';
import { PROJECT } from '../support/cli.js';

test('the compose file hands any password to neo4j-admin as one word, and not through NEO4J_AUTH', () => {
  const { environment, volumes } = parse(readFileSync(join(PROJECT, 'compose.yaml'), 'utf8')).services.neo4j;
  assert.equal(environment.NEO4J_AUTH, undefined);
  const [variable] = Object.entries(environment).find(([, value]) => value.startsWith('${NEO4J_PASSWORD'));
  const [script] = volumes.map((volume) => volume.split(':')).find(([, at]) => at === environment.EXTENSION_SCRIPT);

  const password = '-a/b/true $(c) *';
  const env = { PATH: process.env.PATH, neo4j_admin_cmd: String.raw`printf %s\n`, [variable]: password };
  const words = execFileSync('bash', ['--norc', '-euc', '. "$0"', join(PROJECT, script)], { env, encoding: 'utf8' });
  assert.equal(words, `dbms\nset-initial-password\n--\n${password}\n`);
});
