import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { AftershockError, messageOf } from '../model/errors.ts';

/** Adds a file in `.env` syntax to `env`. A variable that is already set wins, as with `node --env-file`. */
export function loadSettingsFile(path: string, env: Record<string, string | undefined>): void {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    throw new AftershockError('invalid_settings', `Cannot read the settings file ${path}: ${messageOf(cause)}`, {
      cause,
    });
  }
  // Windows PowerShell's `>` writes UTF-16. The decoder drops either byte-order mark.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  for (const [name, value] of Object.entries(parseEnv(text))) env[name] ||= value;
}
