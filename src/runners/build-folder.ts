import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';

/** CTest runs in a build folder, which is no part of the repository. CMake notes there where the source is. */
export function sourceBehind(folder: string): string {
  const path = join(folder, 'CMakeCache.txt');
  if (!existsSync(path)) return folder;
  const cache = readFileSync(path, 'utf8');
  const [own, source] = ['CACHEFILE_DIR', 'HOME_DIRECTORY'].map(
    (key) => new RegExp(`^CMAKE_${key}:INTERNAL=(.+)`, 'm').exec(cache)?.[1],
  );
  // A cache that was copied here speaks of another checkout.
  return source && own && existsSync(own) && realpathSync(own) === realpathSync(folder) ? source : folder;
}
