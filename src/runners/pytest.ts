import { parse as parseToml, TomlError } from 'smol-toml';
import { globsIn, type Matcher } from './patterns.ts';
import { type Folder, folderOf, isWithin, joined, nameOf, type Project, upFrom, wayTo } from './project.ts';
import { inEnvironment, PYTHON } from './python.ts';
import { anyOf, escapeRegExp, type Runner, type Settings, valuesOf } from './runner.ts';

type Options = (key: string) => string[];

const asTable = (value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined;
const wordsOf = (value: unknown): string[] =>
  [value].flat().flatMap((item) => (typeof item === 'string' && item.replace(/['"]/g, '').match(/\S+/g)) || []);

function fromToml(text: string, ...keys: string[]): Options | undefined {
  try {
    const table = keys.reduce((outer, key) => asTable(outer?.[key]), asTable(parseToml(text)));
    return table && ((key) => wordsOf(table[key]));
  } catch (error) {
    // pytest will refuse it with a better message than ours.
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

function fromIni(text: string, section: string): Options | undefined {
  const body = text
    .split(/^(?=\[)/m)
    .find((part) => part.startsWith(`[${section}]`))
    ?.replace(/^\s*[#;].*\n?/gm, '');
  if (body === undefined) return undefined;
  return (key) => wordsOf(new RegExp(String.raw`^${key} *[=:](.*(?:\n+[ \t].*)*)`, 'm').exec(body)?.[1]);
}

/** In pytest's own order. */
const SOURCES: Record<string, (text: string) => Options | undefined> = {
  'pytest.toml': (text) => fromToml(text, 'pytest') ?? (() => []),
  '.pytest.toml': (text) => fromToml(text, 'pytest'),
  'pytest.ini': (text) => fromIni(text, 'pytest') ?? (() => []),
  '.pytest.ini': (text) => fromIni(text, 'pytest'),
  'pyproject.toml': (text) => fromToml(text, 'tool', 'pytest', 'ini_options') ?? fromToml(text, 'tool', 'pytest'),
  'tox.ini': (text) => fromIni(text, 'pytest'),
  'setup.cfg': (text) => fromIni(text, 'tool:pytest'),
};

/** Python's fnmatch, in which `*` crosses folders. */
function fnmatch(patterns: readonly string[]): Matcher {
  const sources = patterns.map((pattern) =>
    escapeRegExp(pattern)
      .replace(/(?:\\\*)+/g, '.*')
      .replaceAll('\\?', '.'),
  );
  const withSets = sources.map((source) =>
    source.replace(/\\\[(!?)(\w+)\\\]/g, (_, not, set) => `[${not && '^'}${set}]`),
  );
  const pattern = new RegExp(`^(?:${withSets.join('|')})$`);
  return (text) => patterns.length > 0 && pattern.test(text);
}

/** A pattern with no `/` is for the last part of a path. */
function byEnding(patterns: readonly string[]): Matcher {
  const names = fnmatch(patterns.filter((pattern) => !pattern.includes('/')));
  const endings = fnmatch(patterns.filter((pattern) => pattern.includes('/')).map((pattern) => `*/${pattern}`));
  return (path) => names(nameOf(path)) || endings(`/${path}`);
}

function settingsOf(folder: Folder, option: Options): Settings {
  const [files, added, places] = [option('python_files'), option('addopts'), option('testpaths')];
  const isNamed = byEnding(files);
  const isPlace = globsIn(folder.path, places);
  const everywhere = places.length === 0 || places.some((place) => joined(place) === '');
  const isShut = byEnding(option('norecursedirs'));
  const ignored = valuesOf(added, anyOf('--ignore')).map((path) => joined(folder.path, path));
  const ignoredGlobs = fnmatch(valuesOf(added, anyOf('--ignore-glob')).map((glob) => joined(folder.path, glob)));
  const hasFloor = ['pyproject.toml', 'setup.cfg', 'tox.ini', '.coveragerc'].some((name) =>
    /^fail_under\b/m.test(folder.text(name) ?? ''),
  );
  return {
    collects(path) {
      const parts = upFrom(path);
      const start = everywhere ? parts.indexOf(folder.path) : parts.findIndex((part) => part !== '' && isPlace(part));
      if (start < 0 || parts.slice(1, start).some(isShut)) return false;
      if (ignored.some((above) => isWithin(path, above)) || parts.some(ignoredGlobs)) return false;
      // A file that is named outright is collected whatever it is called.
      if (start === 0) return true;
      if (files.length === 0 || !path.endsWith('.py')) return undefined;
      return isNamed(path) || (added.includes('--doctest-modules') ? undefined : false);
    },
    outward: places.some((place) => place.startsWith('..')),
    whole(words) {
      const all = [...added, ...words];
      if (all.includes('--pyargs')) return 'with --pyargs it reads a path as the name of a package';
      const floor = valuesOf(all, anyOf('--cov-fail-under')).at(-1);
      const checks = floor === undefined ? hasFloor : Number(floor) > 0;
      const covers = all.some((word) => anyOf('--cov').test(word)) && !all.includes('--no-cov');
      return checks && covers ? 'a part of the tests would miss its coverage threshold' : undefined;
    },
  };
}

/** Only a list that is written out at the top level counts: one under an `if` may not hold here. */
function isIgnoredByConftest(path: string, project: Project): boolean {
  return upFrom(folderOf(path)).some((folder) => {
    const text = project.text(joined(folder, 'conftest.py'));
    if (!text?.includes('collect_ignore')) return false;
    const lists = text
      .replace(/#.*/g, '')
      .matchAll(/^collect_ignore(_glob)?(?: *:[^=\n]*)? *\+?= *\[((?:\s*(?:"[^"]*"|'[^']*'),?)*)\s*\] *$/gm);
    return [...lists].some(([, glob, list]) => {
      const entries = [...String(list).matchAll(/["']([^"']+)["']/g)].map(([, entry]) => joined(String(entry)));
      return upFrom(wayTo(path, folder)).some(glob ? fnmatch(entries) : (part) => entries.includes(part));
    });
  });
}

export const pytest: Runner = {
  ...PYTHON,
  name: 'pytest',
  programs: ['pytest', 'py.test'],
  command: ['pytest'],
  documents: /\.(?:rst|txt|md)$/,
  usual: true,
  configs: /^(?:\.?pytest\.(?:ini|toml)|pyproject\.toml|tox\.ini|setup\.(?:cfg|py)|conftest\.py|\.coveragerc)$/,
  suitesIn(folder, project) {
    const command = inEnvironment(project, folder.path, 'pytest');
    for (const [name, read] of Object.entries(SOURCES)) {
      const text = folder.names.includes(name) ? folder.text(name) : undefined;
      const options = text === undefined ? undefined : read(text);
      if (options) return [{ ...settingsOf(folder, options), command }];
    }
    // A package of its own, whose tests the settings of an outer one do not speak for. Django's have their own runner.
    const manifests = folder.names.filter((name) => name === 'pyproject.toml' || name === 'setup.py');
    const isDjango = project.has(joined(folder.path, 'manage.py'));
    const isUsed = manifests.some((name) => !isDjango || folder.text(name)?.includes('pytest'));
    return isUsed ? [{ ...settingsOf(folder, () => []), command }] : [];
  },
  skips: isIgnoredByConftest,
  anywhere: true,
  valued:
    anyOf(`-[ckmnoprW] --cov(?:-report|-config|-fail-under|-context)? --junit-?xml --ignore(?:-glob)? --deselect --tb
    --maxfail --durations --rootdir --basetemp --confcutdir --dist --numprocesses --timeout --color --ds --html
    --import-mode --log-\\S+ --capture --reruns --debug --cache-show`),
  overrules: anyOf('-[co] --config-file --override-ini --pyargs --x?doctest-(?:glob|modules)'),
  noTests: 5,
  select(job) {
    // A path that is named outright wins over --ignore.
    const ignored = valuesOf(job.words, anyOf('--ignore')).map((path) => joined(job.folder, path));
    const globs = fnmatch(valuesOf(job.words, anyOf('--ignore-glob')).map((glob) => joined(job.folder, glob)));
    const isIgnored = (path: string) => ignored.some((above) => isWithin(path, above)) || upFrom(path).some(globs);
    const paths = job.paths.filter((path) => !isIgnored(joined(job.folder, path)));
    return paths.length > 0 ? [job.asOperands(paths)] : [];
  },
};
