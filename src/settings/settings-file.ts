import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { decodeText } from '../model/decode-text.ts';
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
  const text = decodeText(bytes);
  if (text === undefined) throw new AftershockError('invalid_settings', `The settings file ${path} is not text.`);
  for (const [name, value] of Object.entries(parseEnv(text))) env[name] ||= value;
}
