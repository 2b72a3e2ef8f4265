import type { TestRole } from '../model/graph.ts';
import type { Conventions } from './conventions.ts';
import type { Dialect, Language } from './language.ts';
import { LANGUAGES } from './registry.ts';

/** Source in these languages takes part through its history and text. A parser, where there is one, comes first. */
const KNOWN: Record<string, string> = {
  assembly: 'asm s S',
  astro: 'astro',
  clojure: 'clj cljs cljc',
  coffeescript: 'coffee',
  csharp: 'cs',
  cuda: 'cu cuh',
  cython: 'pyx pxd',
  dart: 'dart',
  elixir: 'ex exs',
  elm: 'elm',
  erlang: 'erl hrl',
  fortran: 'f f90 f95',
  fsharp: 'fs fsx',
  groovy: 'groovy',
  haskell: 'hs',
  java: 'java',
  julia: 'jl',
  lua: 'lua',
  nim: 'nim',
  'objective-c': 'm mm',
  ocaml: 'ml mli',
  perl: 'pl pm',
  php: 'php',
  powershell: 'ps1 psm1',
  r: 'r R',
  ruby: 'rb',
  shell: 'sh bash zsh bats',
  solidity: 'sol',
  swift: 'swift',
  'visual-basic': 'vb',
  zig: 'zig',
};

const known = new Map(
  Object.entries(KNOWN).flatMap(([id, extensions]) => extensions.split(' ').map((extension) => [extension, id])),
);
const parsings = new Map(
  LANGUAGES.flatMap((language) =>
    language.dialects.flatMap((dialect) =>
      dialect.extensions.map((extension) => [extension, { language, dialect }] as const),
    ),
  ),
);
const configFiles = [...new Set(LANGUAGES.flatMap((language) => language.configFiles ?? []))];

function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot + 1) : '';
}

export const parsingOf = (path: string): { language: Language; dialect: Dialect } | undefined =>
  parsings.get(extensionOf(path));

/** The language of a source file, with a parser or not. Nothing for other files. */
export const languageOf = (path: string): string | undefined =>
  parsingOf(path)?.language.id ?? known.get(extensionOf(path));

/** Names the way a file is parsed; nothing if it cannot be. Facts depend on this and the text alone. */
export const dialectOf = (path: string): string | undefined => parsingOf(path)?.dialect.extensions[0];

const conventions = new Map<string | undefined, Conventions | undefined>(
  LANGUAGES.map((one) => [one.id, one.conventions]),
);
const NO_CONVENTIONS: Conventions = {};

export const conventionsOf = (file: { language?: string | undefined } | undefined): Conventions =>
  conventions.get(file?.language) ?? NO_CONVENTIONS;

const families = new Map<string | undefined, string | undefined>(LANGUAGES.map(({ id, family }) => [id, family]));

/** Languages with no parser that call the code of another family by its names. */
const HOSTS = new Map<string | undefined, string>(
  Object.entries({
    java: 'groovy clojure',
    csharp: 'fsharp visual-basic',
    c: 'objective-c cuda swift zig',
    python: 'cython',
    javascript: 'coffeescript astro',
  }).flatMap(([family, guests]) => guests.split(' ').map((guest) => [guest, family])),
);

export const isHosted = (language: string | undefined): boolean => HOSTS.has(language);

/** Whether this is a language whose programs mostly start other programs. */
export const isShell = (language: string | undefined): boolean => language === 'shell' || language === 'powershell';

/** Languages that can use each other's symbols share a family. */
export const familyOf = (language: string | undefined): string | undefined =>
  families.get(language) ?? HOSTS.get(language) ?? language;

export function testRoleOf(path: string): TestRole | undefined {
  const parsing = parsingOf(path);
  if (parsing || !languageOf(path)) return parsing?.language.testRole(path);
  if (/(^|\/)test_[^/]*$|([._-](test|spec)s?|[a-z](Test|Tests|Spec))\.\w+$/.test(path)) return 'test';
  return /(^|\/)([tT]ests?|spec)\//.test(path) ? 'support' : undefined;
}

/** Whether the resolver may ask for this file's text. */
export const isResolverConfig = (path: string): boolean => configFiles.some((pattern) => pattern.test(path));
