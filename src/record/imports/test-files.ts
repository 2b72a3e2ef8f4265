import type { Graph } from '../../model/graph.ts';
import type { Places } from '../places.ts';
import { holdsTests } from '../units.ts';

/** Other tools write `tests/test_a.py`, `tests.test_a` and `tests_test_a_py` for one file. */
const wordsOf = (name: string) => name.split(/[^\p{L}\d]+/u).filter(Boolean);

/** Finds the test file that a report means by a path, a dotted name of a module or class, or the name of a test. */
export function testFileFinder(graph: Graph, places: Places): (...names: (string | undefined)[]) => string | undefined {
  const [byPath, byCase] = [new Map<string, Set<string>>(), new Map<string, Set<string>>()];
  const enter = (known: Map<string, Set<string>>, key: string, path: string) =>
    known.set(key, (known.get(key) ?? new Set()).add(path));
  for (const { path } of graph.files.filter((file) => holdsTests(graph, file.path))) {
    const parts = path.replace(/\.\w+$/, '').split('/');
    for (const from of parts.keys()) enter(byPath, wordsOf(parts.slice(from).join('/')).join(' '), path);
    for (const { name } of graph.testCasesIn(path)) enter(byCase, wordsOf(name).join(' '), path);
  }
  const only = (paths: Set<string> | undefined) => (paths?.size === 1 ? [...paths][0] : undefined);

  function fileOf(name: string): string | undefined {
    const path = places.meant(name.replace(/::.*/s, ''));
    if (path !== undefined) return holdsTests(graph, path) ? path : undefined;
    const words = wordsOf(name);
    for (let end = words.length; end > 0; end--) {
      const found = byPath.get(words.slice(0, end).join(' '));
      if (found) return only(found);
    }
    return undefined;
  }
  return (...names) => {
    const given = names.filter((name) => name !== undefined);
    return [...given.map(fileOf), ...given.map((name) => only(byCase.get(wordsOf(name).join(' '))))].find(Boolean);
  };
}

export interface ImportContext {
  places: Places;
  testFile: ReturnType<typeof testFileFinder>;
  /** Whether a name is that of one test in the file, and not of all the file. */
  namesCase: (path: string, name: string) => boolean;
  textOf: (path: string) => Promise<string | undefined>;
  /** The names of the tests that were found in no test file. */
  strangers: Set<string>;
}
