import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { sourceOf } from '../suites.js';

export const PINS = JSON.parse(readFileSync(join(import.meta.dirname, 'pins.json'), 'utf8'));

/** A folder as it is, or a repository of pins.json at its commit, in a folder that goes when the process ends. */
export function checkOut(name, clones) {
  if (!Object.hasOwn(PINS, name)) {
    if (existsSync(name)) return resolve(name);
    throw new Error(`${name} is no folder, and none of ${Object.keys(PINS).join(', ')}.`);
  }
  const folder = mkdtempSync(join(tmpdir(), 'aftershock-pinned-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  execFileSync('git', ['clone', '--quiet', '--no-checkout', '--', sourceOf(name, clones), folder]);
  execFileSync('git', ['-C', folder, 'checkout', '--quiet', '--detach', PINS[name]]);
  return folder;
}
