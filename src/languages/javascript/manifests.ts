import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import { asString, asStrings, asTable, dig, entriesOf, settingsIn } from '../loose-data.ts';
import { namesLike, type ProjectFile, type Requirement } from '../packaging.ts';

/** Takes comments and trailing commas, and no other mistake. */
export function strictJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first)
    throw new Error(`${printParseErrorCode(first.error)} in line ${text.slice(0, first.offset).split('\n').length}`);
  return value;
}

/** Fields for people, registries and linters, and those that are read apart. Any other is a setting. */
const NO_SETTING =
  namesLike(`version description keywords author contributors maintainers license licenses homepage bugs
  repository funding private files publishConfig typesVersions engines os cpu sideEffects eslintConfig eslintIgnore
  prettier standard xo stylelint commitlint lint-staged husky simple-git-hooks pre-commit release release-it np size-limit
  knip renovate $schema scripts exports imports workspaces dependencies devDependencies peerDependencies
  peerDependenciesMeta optionalDependencies`);
const INSTALLS_OR_TESTS = /^(?:(?:pre|post)?(?:test|install)|prepare)$/;
const NEAR_TESTS = /test|unit|e2e|spec|cover|integration|build|compile|generate/;
const CHECKS_TEXT = /lint|format|prettier|doc|bench|watch/;

/** The scripts that install, build or test, and those that they name. */
function scriptsThatMatter(scripts: [string, unknown][]): [string, unknown][] {
  const found = new Set(scripts.filter(([name]) => INSTALLS_OR_TESTS.test(name) || NEAR_TESTS.test(name)));
  for (const script of found) {
    if (CHECKS_TEXT.test(script[0])) continue;
    const words = new Set(String(script[1]).split(/[\s"'&|;]+|\bnpm:/));
    for (const other of scripts) if (words.has(other[0])) found.add(other);
  }
  return [...found].filter(([name]) => !CHECKS_TEXT.test(name));
}

export function readPackageJson(text: string): ProjectFile {
  const manifest = asTable(strictJson(text));
  const name = asString(manifest.name);
  const requires = ['dependencies', 'optionalDependencies', 'peerDependencies', 'devDependencies'].flatMap((kind) =>
    entriesOf(manifest[kind]).map(([other, range]): Requirement => ({
      name: other,
      version: String(range),
      runs: kind === 'devDependencies' ? 'named' : 'unasked',
    })),
  );
  const scripts = scriptsThatMatter(entriesOf(manifest.scripts));
  const bySubpath = entriesOf(manifest.exports).some(([key]) => key.startsWith('.'));
  const exported = entriesOf(bySubpath ? manifest.exports : { '.': manifest.exports });
  return {
    publishes: name,
    requires,
    settings: [settingsIn(manifest, NO_SETTING), scripts.filter(([key]) => INSTALLS_OR_TESTS.test(key)).sort()],
    entries: [
      ...scripts.map(([key, command]) => `${key}: ${String(command)}`),
      ...asStrings(dig(manifest.workspaces, 'packages') ?? manifest.workspaces),
    ],
    aliases: {
      ...Object.fromEntries(exported.map(([key, target]) => [name + key.slice(1), target])),
      ...asTable(manifest.imports),
    },
    values: { npm_package_version: manifest.version },
  };
}

export function readPnpmWorkspace(text: string): ProjectFile {
  const workspace = asTable(parseYaml(text));
  const catalogs = [workspace.catalog, ...Object.values(asTable(workspace.catalogs))];
  return {
    requires: catalogs.flatMap(entriesOf).map(([name, range]) => ({ name, version: String(range), runs: 'named' })),
    settings: settingsIn(workspace, namesLike('packages catalog catalogs minimumReleaseAge*')),
    entries: asStrings(workspace.packages),
  };
}

export function readTsconfig(text: string): ProjectFile {
  const config = asTable(strictJson(text));
  const lists = ['references', 'include', 'files'];
  return {
    settings: settingsIn(config, namesLike(`$schema display compilerOptions.paths ${lists.join(' ')}`)),
    entries: lists.flatMap((key) => [config[key] ?? []].flat().map((entry) => `${key} ${JSON.stringify(entry)}`)),
    aliases: asTable(dig(config, 'compilerOptions.paths')),
    inherits: asStrings(config.extends).map((path) => (path.endsWith('.json') ? path : `${path}.json`)),
  };
}
