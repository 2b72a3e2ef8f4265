import { parse, TomlError } from 'smol-toml';
import { ancestorsOf, firstOf, folderOf, inFolder, MOUNT, nearestTo } from '../folders.ts';
import type { Files, Location } from '../language.ts';
import { asString, asTable, type Table } from '../loose-data.ts';

interface Package {
  folder: string;
  library: string | undefined;
  libraryName: string;
  /** In the 2015 edition, the path of a `use` starts at the root of the crate. */
  usesFromRoot: boolean;
  /** The root files that the manifest names: those of programs, tests, examples and benchmarks. */
  targets: string[];
  programs: Map<string, string>;
  /** The folders in which every file is a root. */
  automatic: string[];
  /** By the name that code uses. Only a dependency that is given by its path has a folder. */
  dependencies: Map<string, { folder: string | undefined; renamed: boolean }>;
}

const STANDARD = new Set(['std', 'core', 'alloc', 'proc_macro', 'test']);
const AUTOMATIC = { bin: 'src/bin', test: 'tests', example: 'examples', bench: 'benches' };
const ROOT_NAMES = ['lib.rs', 'main.rs'];

const identifier = (name: string) => name.replaceAll('-', '_');

function manifestIn(folder: string, files: Files): Table {
  return files.remember(`cargo manifest ${folder}`, (own) => {
    try {
      return parse(own.text(inFolder(folder, 'Cargo.toml')) ?? '');
    } catch (error) {
      // A manifest that is being edited leaves its package with Cargo's default layout.
      if (error instanceof TomlError) return { package: {} };
      throw error;
    }
  });
}

/** The folders of the packages that stand in for those of a registry, by name. */
const installed = (files: Files) =>
  files.remember('cargo installed', (own) => {
    const folders = own.below(MOUNT).flatMap((path) => (path.endsWith('/Cargo.toml') ? folderOf(path) : []));
    return new Map(folders.map((folder) => [asTable(manifestIn(folder, own).package).name, folder]));
  });

function dependenciesOf(folder: string, files: Files): Package['dependencies'] {
  const manifest = manifestIn(folder, files);
  const top = ancestorsOf(folder).find((above) => manifestIn(above, files).workspace) ?? folder;
  const shared = asTable(asTable(manifestIn(top, files).workspace).dependencies);
  const patches = Object.values(asTable(manifestIn(top, files).patch)).map(asTable);
  const dependencies: Package['dependencies'] = new Map();
  for (const section of [manifest, ...Object.values(asTable(manifest.target)).map(asTable)]) {
    for (const kind of ['dependencies', 'dev-dependencies', 'build-dependencies']) {
      for (const [key, value] of Object.entries(asTable(section[kind]))) {
        const [base, entry] = asTable(value).workspace ? [top, asTable(shared[key])] : [folder, asTable(value)];
        const name = asString(entry.package) ?? key;
        const [path, patch] = [entry.path, asTable(patches.find((table) => name in table)?.[name]).path].map(asString);
        const place = path === undefined ? patch && inFolder(top, patch) : inFolder(base, path);
        dependencies.set(identifier(key), {
          folder: place?.replace(/\/$/, '') ?? installed(files).get(name),
          renamed: name !== key,
        });
      }
    }
  }
  return dependencies;
}

function readPackage(folder: string, files: Files): Package | undefined {
  const manifest = manifestIn(folder, files);
  if (!manifest.package) return undefined;
  const [about, lib] = [asTable(manifest.package), asTable(manifest.lib)];
  const name = asString(about.name) ?? '';
  const library = inFolder(folder, asString(lib.path) ?? 'src/lib.rs');
  const kinds = Object.entries(AUTOMATIC);
  const named = kinds.flatMap(([kind, place]) =>
    [manifest[kind] ?? []].flat().map((entry) => {
      const { path, name: target } = asTable(entry);
      return { kind, target: asString(target) ?? '', path: asString(path) ?? `${place}/${asString(target)}.rs` };
    }),
  );
  const isAutomatic = (kind: string) => about[`auto${kind}${kind === 'bench' ? 'es' : 's'}`] !== false;
  return {
    folder,
    library: files.has(library) ? library : undefined,
    usesFromRoot: (about.edition ?? '2015') === '2015',
    libraryName: identifier(asString(lib.name) ?? name),
    programs: new Map([
      [name, inFolder(folder, 'src/main.rs')],
      ...named
        .filter(({ kind, path }) => kind === 'bin' && files.has(inFolder(folder, path)))
        .map(({ target, path }) => [target, inFolder(folder, path)] as const),
    ]),
    targets: [...named.map(({ path }) => path), asString(about.build) ?? 'build.rs'].map((path) =>
      inFolder(folder, path),
    ),
    automatic: kinds.flatMap(([kind, place]) => (isAutomatic(kind) ? inFolder(folder, place) : [])),
    dependencies: dependenciesOf(folder, files),
  };
}

const packageIn = (folder: string, files: Files) =>
  files.remember(`cargo package ${folder}`, (own) => readPackage(folder, own));

const packageOf = (path: string, files: Files) =>
  firstOf(ancestorsOf(folderOf(path)), (folder) => packageIn(folder, files));

/** Whether a file is the root of a crate. `tests/common.rs` is one too, although others take it as a module. */
function isRoot(path: string, files: Files): boolean {
  const home = packageOf(path, files);
  if (ROOT_NAMES.includes(path.slice(path.lastIndexOf('/') + 1))) return true;
  return home !== undefined && [home.library, ...home.targets].includes(path)
    ? true
    : home?.automatic.includes(folderOf(path)) === true;
}

const rootsIn = (folder: string, files: Files) =>
  files.remember(`cargo roots ${folder}`, (own) =>
    own.list(folder).filter((path) => path.endsWith('.rs') && isRoot(path, own)),
  );

/** The roots of the crates that a file may be part of. Only their text would tell which of them declares it. */
function rootsOf(path: string, files: Files): string[] | undefined {
  if (isRoot(path, files)) return [path];
  for (const folder of ancestorsOf(folderOf(path))) {
    const roots = rootsIn(folder, files);
    if (roots.length > 0) return roots;
  }
  return undefined;
}

const moduleAt = (stem: string, files: Files) => [`${stem}.rs`, `${stem}/mod.rs`].find((path) => files.has(path));

function programNamed(name: string, from: string, files: Files): Location {
  const home = packageOf(from, files);
  if (!home) return undefined;
  const others = [`${name}.rs`, `${name}/main.rs`].map((path) => inFolder(home.folder, AUTOMATIC.bin, path));
  const found = [home.programs.get(name) ?? [], others].flat().find((path) => files.has(path));
  return found === undefined ? undefined : [found];
}

/** The specifier is the name in `mod name;`, the value of its `#[path]`, or `bin` and the name of a program. */
export function locate(specifier: string, from: string, files: Files): Location {
  if (specifier.startsWith('bin ')) return programNamed(specifier.replace(/^bin (CARGO_BIN_EXE_)?/, ''), from, files);
  const beside = folderOf(from);
  const below = from.endsWith('/mod.rs') || isRoot(from, files) ? beside : from.replace(/\.rs$/, '');
  const found = specifier.endsWith('.rs')
    ? [inFolder(beside, specifier), inFolder(below, specifier)].find((path) => files.has(path))
    : (moduleAt(inFolder(below, specifier), files) ?? moduleAt(inFolder(beside, specifier), files));
  return found === undefined ? undefined : [found];
}

export function parentOf(path: string, files: Files): Location {
  const folder = folderOf(path.replace(/\/mod\.rs$/, ''));
  const parent = rootsIn(folder, files).length === 0 ? moduleAt(folder, files) : undefined;
  return parent === undefined ? rootsOf(path, files) : [parent];
}

/** With no manifest, as under another build system, a crate is a folder of its name. */
function crateByFolder(name: string, from: string, files: Files): Location {
  const named = files
    .named('lib.rs')
    .filter((path) => `/${identifier(path).replace('src/', '')}`.endsWith(`/${name}/lib.rs`));
  const root = nearestTo(folderOf(from), named);
  return root === undefined ? undefined : [root];
}

/** The crate that the first name of a path means. */
export function crateNamed(name: string, from: string, files: Files): Location {
  if (name === 'crate') return rootsOf(from, files);
  if (STANDARD.has(name)) return 'outside';
  const home = packageOf(from, files);
  if (!home) return crateByFolder(name, from, files);
  for (const [key, { folder, renamed }] of home.dependencies) {
    const other = folder === undefined ? undefined : packageIn(folder, files);
    if ((renamed ? key : (other?.libraryName ?? key)) === name) return other?.library ? [other.library] : 'outside';
  }
  if (home.library && name === home.libraryName) return [home.library];
  const roots = home.usesFromRoot ? rootsOf(from, files) : undefined;
  const module = roots && moduleAt(inFolder(folderOf(roots[0] ?? ''), name), files);
  return module ? [module] : undefined;
}
