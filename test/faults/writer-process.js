// Writes one version after another until it is killed. In every version, each file holds that version's number.
import { readSettings } from '../../src/settings/read-settings.ts';
import { openStore } from '../../src/store/open-store.ts';
import { update } from '../store/samples.js';
import { versionContents } from './versions.js';

const name = process.argv[2];
const store = await openStore(readSettings(process.env));
for (let base = (await store.manifest(name))?.version; ;) {
  const number = Number(base ?? 0) + 1;
  const baseVersion = number % 3 === 0 ? undefined : base;
  base = String(number);
  const started = performance.now();
  await store.apply(update(name, base, { ...versionContents(number), baseVersion, replace: true }));
  process.send({ number, milliseconds: performance.now() - started });
}
