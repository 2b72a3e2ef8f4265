import { AftershockError } from '../model/errors.ts';
import type { ApiKey } from '../model/settings.ts';

/** Reads `KEY[:read|write[:repo+repo…]]`, comma-separated. An error gives the entry's position, never its text. */
export function parseKeys(text: string): ApiKey[] {
  const keys: ApiKey[] = [];
  for (const [index, entry] of text.split(',').entries()) {
    if (!entry.trim()) continue;
    const refuse = (cause: string) =>
      new AftershockError(
        'invalid_settings',
        `Entry ${index + 1} of AFTERSHOCK_API_KEYS ${cause}. Write each as KEY, KEY:read, KEY:write or KEY:read:repo+repo.`,
      );
    const [key = '', access = 'read', list, ...rest] = entry.split(':').map((part) => part.trim());
    if (!/^[!-~]+$/.test(key)) throw refuse('has a key that is empty, or holds a space or a character beyond ASCII');
    if (access !== 'read' && access !== 'write') throw refuse('has an access level other than read or write');
    if (rest.length > 0) throw refuse('has more than three parts');
    const repos = list?.split('+').map((name) => name.trim());
    if (repos?.includes('')) throw refuse('has an empty repository name');
    if (keys.some((other) => other.key === key)) throw refuse('repeats an earlier key');
    keys.push({ key, write: access === 'write', ...(repos && { repos }) });
  }
  if (keys.length === 0 && text.trim()) {
    throw new AftershockError('invalid_settings', 'AFTERSHOCK_API_KEYS is set but holds no key. Add one, or unset it.');
  }
  return keys;
}
