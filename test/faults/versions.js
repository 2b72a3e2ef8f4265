import { commit, file } from '../store/samples.js';

export const FILE_COUNT = 30;

/** A ring of files, in which each function calls the next. Every name, text and commit tells the version. */
export function versionContents(number) {
  const name = `f${number}`;
  const symbols = [{ name, kind: 'function', line: 1, endLine: 2, exported: true }];
  const files = Array.from({ length: FILE_COUNT }, (_, index) => {
    const to = `m${(index + 1) % FILE_COUNT}.py#${name}`;
    const uses = [{ from: name, to, relation: 'calls', confidence: 'exact', line: 2 }];
    return file(`m${index}.py`, `version ${number}\n`.repeat(500), { symbols, uses });
  });
  return { files, commits: [commit(number, [{ path: 'm0.py', status: 'modified' }])] };
}
