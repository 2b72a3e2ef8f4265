import { folderOf, joined, nameOf, nearest, type Project } from './project.ts';
import { anyOf, escapeRegExp, type Runner } from './runner.ts';

interface Statement {
  name: string;
  words: string[];
  folder: string;
}

function statementsOf(project: Project): Statement[] {
  return project.paths
    .filter((path) => nameOf(path) === 'CMakeLists.txt')
    .flatMap((path) =>
      [...(project.text(path) ?? '').replace(/#.*/g, '').matchAll(/\b(\w+)\s*\(([^()]*)\)/g)].map(([, name, list]) => ({
        name: String(name).toLowerCase(),
        words: String(list).replaceAll('"', '').match(/\S+/g) ?? [],
        folder: folderOf(path),
      })),
    );
}

/** Patterns for the names of the tests that a source file is built into. Nothing unless all of them are written out. */
function patternsFor(path: string, statements: readonly Statement[], project: Project): string[] | undefined {
  const isIt = (folder: string) => (word: string) =>
    joined(folder, word.replace('${CMAKE_CURRENT_SOURCE_DIR}', '.')) === path;
  const holders = statements.filter(({ words, folder }) => words.some(isIt(folder)));
  if (holders.some(({ name }) => name !== 'add_executable' && name !== 'target_sources')) return undefined;
  const patterns = holders.map(({ words: [target] }) => {
    const names = (word: string) =>
      word === target || word === `$<TARGET_FILE:${target}>` || word.endsWith(`/${target}`);
    return statements.flatMap(({ name, words }) => {
      if (!words.some(names)) return [];
      if (name === 'add_test') return `^${escapeRegExp(String(words[0] === 'NAME' ? words[1] : words[0]))}$`;
      if (name !== 'gtest_discover_tests' && name !== 'gtest_add_tests') return [];
      const suites = project.text(path)?.matchAll(/^\s*(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+)/gm) ?? [];
      return [...suites].map(([, suite]) => `${suite}[./]`);
    });
  });
  const isKnown = (list: string[]) => list.length > 0 && list.every((pattern) => !pattern.includes('\\$'));
  return patterns.length > 0 && patterns.every(isKnown) ? patterns.flat() : undefined;
}

export const ctest: Runner = {
  name: 'ctest',
  programs: ['ctest'],
  command: ['ctest', '--test-dir', 'build'],
  files: /\.(?:c|cc|cpp|cxx|cu)$/,
  readsTests: true,
  configs: /^CMakeLists\.txt$/,
  suitesIn: ({ path }, project) =>
    path === '' || nearest(project, folderOf(path), 'CMakeLists.txt') === undefined ? [{}] : [],
  anywhere: true,
  valued: anyOf(
    '-(?:[CjELO]|LE) --test-dir --preset --parallel --timeout --build-config --output-junit --repeat --\\w+-regex',
  ),
  unsafe: anyOf('-[RIU] --tests-regex --tests-information --rerun-failed --tests-from-file'),
  select({ tests, project, atEnd }) {
    const statements = statementsOf(project);
    if (
      statements.some(
        ({ name, words }) =>
          name === 'add_test' && words.some((word, at) => word.startsWith('${') && words[at - 1] === 'COMMAND'),
      )
    )
      return 'its CMakeLists.txt computes which program a test runs';
    const patterns = tests.map((path) => patternsFor(path, statements, project));
    const unknown = tests.find((_, at) => !patterns[at]);
    if (unknown) return `its CMakeLists.txt does not spell out which tests run ${unknown}`;
    return [atEnd(['-R', [...new Set(patterns.flat())].join('|')])];
  },
};
