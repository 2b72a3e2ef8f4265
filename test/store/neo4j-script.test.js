import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../support/scratch.js';

/** Runs `npm run neo4j` on a machine that has only these programs, each a shell script. */
function failureWith(programs) {
  const folder = scratchFolder();
  for (const [name, body] of Object.entries(programs))
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const script = join(import.meta.dirname, '../../scripts/neo4j.js');
  const { status, stderr } = spawnSync(process.execPath, [script, '--port', '0'], {
    env: { PATH: folder, XDG_CACHE_HOME: folder },
    encoding: 'utf8',
  });
  assert.equal(status, 1);
  return stderr;
}

const java = (version) => `echo 'openjdk version "${version}"' >&2`;

test('without a Docker engine, it says what is missing', () => {
  assert.match(failureWith({ docker: 'exit 1' }), /needs Java 17 or 21, and none was found/);
  assert.match(failureWith({ java: java('1.8.0') }), /java is older/);
  assert.match(failureWith({ java: java('17.0.1') }), /mvn was not found/);
  assert.match(
    failureWith({ java: java('21'), mvn: '[ "$1" = --version ] || { echo offline; exit 1; }' }),
    /could not fetch Neo4j:\noffline/,
  );
});

test('with an engine, it asks for the official image on loopback, with no usage report', () => {
  const output = failureWith({ docker: '[ "$1" = info ] || { echo "$@"; exit 1; }' });
  assert.match(
    output,
    /run --rm --publish 127\.0\.0\.1:\d+:7687 .*NEO4J_dbms_usage__report_enabled=false .*neo4j:5\.26/,
  );
});
