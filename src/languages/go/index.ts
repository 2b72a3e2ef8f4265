import { ancestorsOf, folderOf, inFolder, nearestTo } from '../folders.ts';
import type { Files, Language, Location } from '../language.ts';
import { conventions } from './conventions.ts';
import { builtTogether } from './platforms.ts';

const isTest = (path: string) => path.endsWith('_test.go');
const holds = (outer: string, folder: string) => ancestorsOf(folder).includes(outer);
const goFiles = (folder: string, files: Files) => files.list(folder).filter((path) => path.endsWith('.go'));

/** The folders of each module path: those with a go.mod, and those that a `replace` points to. */
function modulesOf(files: Files): Map<string, string[]> {
  const modules = new Map<string, string[]>();
  const add = (name = '', folder: string) => modules.set(name, [...(modules.get(name) ?? []), folder]);
  for (const path of files.named('go.mod')) {
    const text = files.text(path) ?? '';
    add(/^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1], folderOf(path));
    for (const [, name, target = ''] of text.matchAll(
      /^(?:\s*replace)?\s+(\S+)(?:[ \t]+v\S+)?[ \t]+=>[ \t]+(\.\S*)/gm,
    )) {
      add(name, inFolder(folderOf(path), target).replace(/\/$/, ''));
    }
  }
  return modules;
}

/** For each module's folder, the folders of the modules that its programs may hold. */
function buildsOf(files: Files): Map<string, Set<string>> {
  const modules = files.remember('go modules', modulesOf);
  const required = new Map(
    files.named('go.mod').map((path) => {
      const words =
        files
          .text(path)
          ?.replace(/^\s*module\s.*|\/\/.*/gm, '')
          .match(/[^\s"()]+/g) ?? [];
      return [folderOf(path), words.flatMap((word) => modules.get(word) ?? [])];
    }),
  );
  // The modules of a workspace import each other without requiring each other.
  const workspaces = files.named('go.work').map(folderOf);
  const besides = (root: string) =>
    workspaces.flatMap((top) => (holds(top, root) ? [...required.keys()].filter((other) => holds(top, other)) : []));
  return new Map(
    required.keys().map((root) => {
      const build = new Set([root, ...besides(root)]);
      for (const one of build) for (const other of required.get(one) ?? []) build.add(other);
      return [root, build];
    }),
  );
}

function linkable(folder: string, other: string, files: Files): boolean {
  const builds = files.remember('go builds', buildsOf);
  const [a, b] = [folder, other].map((inner) => ancestorsOf(inner).find((root) => builds.has(root)));
  return a === undefined || b === undefined || builds.values().some((build) => build.has(a) && build.has(b));
}

function folderOfPackage(specifier: string, from: string, files: Files): string | undefined {
  if (specifier.startsWith('.')) return inFolder(from, specifier);
  const modules = files.remember('go modules', modulesOf);
  const parts = specifier.split('/');
  for (let length = parts.length; length > 0; length--) {
    const root = nearestTo(from, modules.get(parts.slice(0, length).join('/')) ?? []);
    if (root !== undefined) return inFolder(root, ...parts.slice(length));
  }
  // The standard library's own module is imported without a prefix.
  const [standard] = modules.get('std') ?? [];
  if (standard !== undefined && files.hasFolder(inFolder(standard, specifier))) return inFolder(standard, specifier);
  // With no go.mod, the path is that of a GOPATH: host, owner, repository, folder.
  const guess = parts.slice(3).join('/');
  return modules.size === 0 && guess && parts[0]?.includes('.') && files.hasFolder(guess) ? guess : undefined;
}

function locate(specifier: string, from: string, files: Files): Location {
  const folder = folderOfPackage(specifier, folderOf(from), files);
  if (folder === undefined) return 'outside';
  const all = goFiles(folder, files);
  // A package's external tests also see what its own test files export to them.
  const forTests = folder === folderOf(from) ? all.filter(isTest) : [];
  return [...all.filter((path) => !isTest(path)), ...forTests];
}

export const go: Language = {
  id: 'go',
  dialects: [{ extensions: ['go'], grammar: 'go', queries: ['go/facts.scm'] }],
  testRole: (path) => (isTest(path) ? 'test' : /(^|\/)testdata\//.test(path) ? 'support' : undefined),
  configFiles: /(^|\/)go\.mod$/,
  isPublic: (name) => /^\p{Lu}/u.test(name),
  topLevel: 'folder',
  members: 'name',
  receiver: 'written',
  multipleResults: true,
  library: {
    builtins: `_ any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32
      float64 imag int int8 int16 int32 int64 len make max min new panic print println real recover rune string uint
      uint8 uint16 uint32 uint64 uintptr`,
    types: { unknown: 'any', mapOfValues: '<map> Seq2' },
    functions: { same: 'append Clone OnceValue OnceValues Sorted SortedFunc Collect Concat DeleteFunc' },
    methods: { element: 'Load' },
    literals: { string: '' },
  },
  locate,
  linkable,
  companions: (path, files) =>
    goFiles(folderOf(path), files).filter((other) => (isTest(path) || !isTest(other)) && builtTogether(path, other)),
  conventions,
  packaging: () => import('./packaging.ts'),
};
