import { parse } from 'smol-toml';
import { asString, asStrings, asTable, asTables, dig, entriesOf, settingsIn, type Table } from '../loose-data.ts';
import { isWithin, type Locked, namesLike, type Packaging, type ProjectFile, type Requirement } from '../packaging.ts';
import { isForTools, normalized, readRequirements, requirementOf } from './requirements.ts';

const TOOLS = `ruff black isort flake8* pylint* pycodestyle pydocstyle pyflakes autoflake autopep8 yapf mypy pyright basedpyright
  ty pyrefly bandit codespell typos zizmor pre-commit* prek smokeshow towncrier bump*version commitizen twine`;
const METADATA = `version description readme authors maintainers classifiers keywords license license-files urls homepage
  repository documentation`;
const under = (table: string, keys: string) => keys.replace(/\S+/g, `${table}.$&`);
const NO_SETTING = namesLike(`${under('project', `${METADATA} dependencies optional-dependencies`)} dependency-groups
  ${under('tool.poetry', `${METADATA} dependencies dev-dependencies group`)} ${under('tool', TOOLS)}
  tool.uv.dev-dependencies tool.uv.workspace.members tool.pdm.dev-dependencies tool.flit.sdist tool.hatch.metadata
  tool.hatch.build.targets.sdist ${under('tool.tox.env', 'doc* style lint typing update-*')}`);

/** Code reads the installed version through these. */
const ownVersion = (version: unknown) =>
  Object.fromEntries(
    ['importlib.metadata', 'importlib import metadata', 'importlib_metadata', 'pkg_resources'].map((text) => [
      text,
      version,
    ]),
  );

function poetryRequirements(table: unknown, group: string): Requirement[] {
  return entriesOf(table).map(([name, wanted]) => {
    const { version, ...detail } = asTable(wanted);
    const range = asString(wanted) ?? asString(version) ?? JSON.stringify(wanted);
    return { name: normalized(name), version: range, detail, runs: isForTools(group) ? 'never' : 'unasked' };
  });
}

function readPyproject(text: string): ProjectFile {
  const file = parse(text);
  const [project, poetry] = [asTable(file.project), asTable(dig(file, 'tool.poetry'))];
  const groups = [
    ...entriesOf({ '': project.dependencies, dev: dig(file, 'tool.uv.dev-dependencies') }),
    ...['project.optional-dependencies', 'dependency-groups', 'tool.pdm.dev-dependencies'].flatMap((path) =>
      entriesOf(dig(file, path)),
    ),
  ];
  const name = asString(project.name ?? poetry.name);
  return {
    publishes: name && normalized(name),
    requires: [
      ...groups.flatMap(([group, lines]) => asStrings(lines).flatMap((line) => requirementOf(line, group) ?? [])),
      ...[poetry.dependencies, poetry['dev-dependencies']].flatMap((table) => poetryRequirements(table, '')),
      ...entriesOf(poetry.group).flatMap(([group, table]) => poetryRequirements(dig(table, 'dependencies'), group)),
    ],
    settings: settingsIn(file, NO_SETTING),
    entries: [
      ...asStrings(dig(file, 'tool.uv.workspace.members')),
      ...groups.flatMap(([group, lines]) =>
        asTables(lines).flatMap((line) => asStrings(line['include-group']).map((other) => `${group} ${other}`)),
      ),
    ],
    values: ownVersion(project.version ?? poetry.version),
  };
}

/** The lockfiles of uv, Poetry and PDM differ in how a package lists its needs. */
function neededBy(entry: Table): string[] {
  const grouped = [entry['optional-dependencies'], entry['dev-dependencies']].flatMap((groups) =>
    Object.values(asTable(groups)),
  );
  const listed = [entry.dependencies, ...grouped].filter(Array.isArray).flat();
  const names = listed.map((need) => asString(dig(need, 'name')) ?? requirementOf(String(need))?.name);
  return asStrings([
    ...names,
    ...Object.keys(asTable(entry.dependencies)),
    ...Object.values(asTable(entry.extras))
      .flatMap(asStrings)
      .map((line) => requirementOf(line)?.name),
  ]).map(normalized);
}

function readLock(text: string): ProjectFile {
  const lock = parse(text);
  if (!lock.package && !lock.version && !lock.metadata) throw new Error('it lists no packages');
  const isOwn = ({ source }: Table) => ['editable', 'virtual', 'directory'].some((key) => key in asTable(source));
  const packages = asTables(lock.package).filter((entry) => !isOwn(entry));
  const nameOf = ({ name }: Table) => normalized(String(name));
  const idOf = (entry: Table) => `${nameOf(entry)} ${String(entry.version)}`;
  const byName = Map.groupBy(packages, nameOf);
  const locked = packages.map((entry): Locked => ({
    id: idOf(entry),
    name: nameOf(entry),
    version: String(entry.version),
    detail: dig(entry, 'source.git') ?? dig(entry, 'source.resolved_reference') ?? entry.revision,
    needs: neededBy(entry)
      .flatMap((name) => byName.get(name) ?? [])
      .map(idOf),
  }));
  return { locked };
}

const TOOL_SECTION = namesLike(
  `${TOOLS} mypy-* tool:isort bumpversion* metadata testenv:doc* testenv:lint testenv:style testenv:typing`,
);

function readIni(text: string): ProjectFile {
  const sections = text.replace(/^[ \t]*[#;].*/gm, '').split(/^(?=\[)/m);
  const settings = sections.filter((section) => !TOOL_SECTION.test(/^\[(.*?)\]/.exec(section)?.[1] ?? ''));
  const metadata = sections.find((section) => section.startsWith('[metadata]')) ?? '';
  const [name, version] = ['name', 'version'].map((key) =>
    new RegExp(`^${key}\\s*[=:]\\s*(.+)`, 'm').exec(metadata)?.[1]?.trim(),
  );
  const requires = /^install_requires\s*[=:](.*(?:\n[ \t]+.*)*)/m;
  return {
    publishes: name && normalized(name),
    requires: requires
      .exec(text)?.[1]
      ?.split('\n')
      .flatMap((line) => requirementOf(line) ?? []),
    settings: [
      name,
      settings
        .join('')
        .replace(requires, '')
        .match(/\S.*\S|\S/g),
    ],
    values: ownVersion(version),
  };
}

/** A program, so only what it spells out is understood. */
function readSetupScript(text: string): ProjectFile {
  const [version, list] = [
    /\bversion\s*=\s*(["'])[^"']*\1/,
    /\binstall_requires\s*=\s*\[((?:\s|,|#.*\n|"[^"]*"|'[^']*')*)\]/,
  ];
  const name = /\bsetup\([^]*?\bname\s*=\s*["']([^"']+)/.exec(text)?.[1];
  const lines =
    list
      .exec(text)?.[1]
      ?.replace(/#.*/g, '')
      .match(/"[^"]*"|'[^']*'/g) ?? [];
  return {
    publishes: name && normalized(name),
    requires: lines.flatMap((line) => requirementOf(line.slice(1, -1)) ?? []),
    settings: text.replace(version, '').replace(list, ''),
    values: ownVersion(version.exec(text)?.[0]),
  };
}

/** Well-known packages whose modules cannot be told from their names. One that is missed counts as a plug-in. */
const MODULES: Record<string, string> = {
  attrs: 'attr',
  beautifulsoup4: 'bs4',
  djangorestframework: 'rest_framework',
  dnspython: 'dns',
  gitpython: 'git',
  grpcio: 'grpc',
  'opencv-python': 'cv2',
  pillow: 'pil',
  protobuf: 'google.protobuf',
  pycryptodome: 'crypto',
  pymongo: 'bson',
  'scikit-image': 'skimage',
  'scikit-learn': 'sklearn',
  setuptools: 'pkg_resources',
};

export const packaging: Packaging = {
  ecosystem: 'PyPI',
  readers: [
    [/pyproject\.toml/, readPyproject],
    [/(?:uv|poetry|pdm)\.lock/, readLock],
    [/setup\.cfg|tox\.ini/, readIni],
    [/setup\.py/, readSetupScript],
    [/(?:[^/]*(?:requirements|constraints)|requirements[^/]*\/)[^/]*\.(?:txt|in)/, readRequirements],
  ],
  importsOf(name) {
    const bare = name.replace(/^python-|^py-?|-(?:python|py|binary)$/g, '');
    const modules = asStrings([name, bare, MODULES[name]]).map(normalized);
    return (source) =>
      modules.some((module) => isWithin(normalized(source), module, '-') && source[module.length] !== '_');
  },
  // A database's driver is loaded by the ORM, whatever else imports it.
  runners: namesLike('python pytest pytest-* nose* coverage psycopg* mysqlclient pymysql asyncpg'),
  // tox and nox start the tests in another process and environment.
  tools: namesLike(`${TOOLS} types-* *-stubs sphinx* *-sphinx-* mkdocs* mkautodoc
    build pip-tools tox tox-* nox`),
};
