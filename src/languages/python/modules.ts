import type { Files, Implied, Location } from '../language.ts';
import { ancestorsOf, folderOf, inFolder, MOUNT, nearestTo } from '../folders.ts';

/** A folder or script of the repository with one of these names is no reason to doubt the standard library. */
const STANDARD = new Set(
  `abc array ast asyncio base64 calendar cgi cmd code codecs collections concurrent contextlib copy csv ctypes
  dataclasses datetime decimal email enum functools glob gzip hashlib html http importlib inspect io itertools json
  locale logging math multiprocessing numbers operator os parser pathlib pickle platform profile queue random re secrets
  select shutil signal site socket sqlite3 ssl stat statistics string struct subprocess sys tempfile test threading time
  token trace types typing unittest urllib uuid venv warnings xml`.split(/\s+/),
);

const isPackage = (folder: string, files: Files) => files.has(inFolder(folder, '__init__.py'));

function regularModule(base: string, files: Files): string | undefined {
  const candidates = [inFolder(base, '__init__.py'), `${base}.py`, inFolder(base, '__init__.pyi'), `${base}.pyi`];
  return candidates.find((path) => files.has(path));
}

/** A namespace package has no file, so it goes by the name that its `__init__.py` would have. */
function moduleAt(base: string, files: Files): Location {
  const path = regularModule(base, files) ?? (files.hasFolder(base) ? inFolder(base, '__init__.py') : undefined);
  return path === undefined ? undefined : [path];
}

const ROOT_SETTING = /^\s*(?:pythonpath|python_paths|where|package[-_]dir|from)\s*=(.*(?:\n[ \t]+.*)*)/gm;

function configuredRoots(folder: string, files: Files): string[] {
  const texts = ['pyproject.toml', 'setup.cfg', 'pytest.ini', 'tox.ini'].map((name) =>
    files.text(inFolder(folder, name)),
  );
  const values = [...texts.join('\n').matchAll(ROOT_SETTING)].flatMap(
    ([, value = '']) => value.match(/\w[\w./-]*/g) ?? [],
  );
  return values.map((value) => inFolder(folder, value).replace(/\/$/, ''));
}

/** The folders that may be on `sys.path` when a file in this one runs, nearest first. */
function rootsOf(folder: string, files: Files): string[] {
  const outer = ancestorsOf(folder).filter((ancestor) => ancestor === '' || !isPackage(ancestor, files));
  const all = outer.flatMap((root) => [
    root,
    ...configuredRoots(root, files),
    inFolder(root, 'src'),
    inFolder(root, 'lib'),
  ]);
  return [...new Set([...all, MOUNT, `${MOUNT}/src`])].filter((root) => files.hasFolder(root));
}

/** The packages that lie in no other package, by name: those of a repository with several projects. */
function topPackages(files: Files): Map<string, string[]> {
  // Asking `files` about each would make every file that imports an outside package depend on all of those answers.
  const folders = new Set(files.named('__init__.py').map(folderOf));
  const tops = [...folders].filter((folder) => folder !== '' && !folders.has(folderOf(folder)));
  return Map.groupBy(tops, (folder) => folder.slice(folder.lastIndexOf('/') + 1));
}

function locateAbsolute(parts: string[], folder: string, files: Files): Location {
  const [first = ''] = parts;
  const within = (root: string) => moduleAt(inFolder(root, ...parts), files);
  const roots = files.remember(`python roots ${folder}`, (own) => rootsOf(folder, own));
  const standard = STANDARD.has(first);
  const regular = roots.filter(
    (root) => (!standard || root === folder || root === '') && regularModule(inFolder(root, first), files),
  );
  if (regular.length > 0) return regular.map(within).find(Boolean);
  if (standard) return 'outside';
  const holdsCode = (root: string) =>
    parts.some((_, at) => {
      const base = inFolder(root, ...parts.slice(0, at + 1));
      return regularModule(base, files) ?? files.list(base).some((path) => path.endsWith('.py'));
    }) ||
    (parts.length === 1 && files.named('__init__.py').some((path) => path.startsWith(`${inFolder(root, first)}/`)));
  const namespace = roots.find((root) => files.hasFolder(inFolder(root, first)) && holdsCode(root));
  const inNamespace = namespace === undefined ? undefined : within(namespace);
  const elsewhere = nearestTo(folder, files.remember('python packages', topPackages).get(first) ?? []);
  return (
    (elsewhere === undefined ? undefined : within(folderOf(elsewhere))) ??
    inNamespace ??
    (elsewhere === undefined ? 'outside' : undefined)
  );
}

export function locate(specifier: string, from: string, files: Files): Location {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const parts = specifier
    .slice(dots)
    .split('.')
    .map((part) => part.trim())
    .filter(Boolean);
  if (dots === 0) return locateAbsolute(parts, folderOf(from), files);
  const base = ancestorsOf(folderOf(from))[dots - 1];
  if (base === undefined) return undefined;
  return parts.length > 0 ? moduleAt(inFolder(base, ...parts), files) : [inFolder(base, '__init__.py')];
}

export const submodule = (name: string, path: string, files: Files): Implied | undefined =>
  /(^|\/)__init__\.pyi?$/.test(path)
    ? { location: moduleAt(inFolder(folderOf(path), name), files), member: true }
    : undefined;
