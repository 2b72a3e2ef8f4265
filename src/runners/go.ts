import { folderOf, joined, nameOf, type Project, wayTo } from './project.ts';
import { anyOf, type Runner, valuesOf } from './runner.ts';

const SYSTEMS = 'aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows';
const MACHINES = '386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm';
const GO_NAMES: Record<string, string> = { win32: 'windows', sunos: 'solaris', x64: 'amd64', ia32: '386' };

function tagsOf(words: readonly string[]): Set<string> {
  const { GOOS, GOARCH, GOFLAGS = '' } = process.env;
  const system = GOOS || (GO_NAMES[process.platform] ?? process.platform);
  const all = [...GOFLAGS.split(' '), ...words];
  const given = valuesOf(all, anyOf('--?tags')).flatMap((list) => list.split(/[, ]/));
  const implied = [system, GOARCH || (GO_NAMES[process.arch] ?? process.arch), 'gc', 'cgo'];
  return new Set([
    ...given,
    ...implied,
    ...(system === 'windows' ? [] : ['unix']),
    ...(all.includes('-race') ? ['race'] : []),
  ]);
}

/** The value of a `//go:build` line, worked out from its innermost brackets. */
function holds(constraint: string, tags: Set<string>): boolean {
  const flat = (text: string) =>
    text.split('||').some((part) => part.split('&&').every((term) => term === '1' || term === '!0'));
  let text = constraint
    .replace(/[\w.]+/g, (tag) => (tags.has(tag) || tag.startsWith('go1.') ? '1' : '0'))
    .replace(/\s/g, '');
  for (let before = ''; before !== text;) {
    before = text;
    text = text.replace(/\(([^()]*)\)/g, (_, inner: string) => (flat(inner) ? '1' : '0'));
  }
  return flat(text);
}

function isBuilt(path: string, project: Project, tags: Set<string>): boolean {
  const platforms = `${SYSTEMS} ${MACHINES}`.split(' ');
  const endings = nameOf(path)
    .replace(/(?:_test)?\.go$/, '')
    .split('_')
    .slice(1)
    .slice(-2);
  const named = platforms.includes(endings.at(-1) ?? '') ? endings.filter((ending) => platforms.includes(ending)) : [];
  const header = project.text(path)?.split(/^package /m)[0] ?? '';
  const old = [...header.matchAll(/^\/\/ \+build (.*)/gm)].map(([, line]) =>
    String(line).replaceAll(',', '&&').replaceAll(' ', '||'),
  );
  const current = /^\/\/go:build (.*)/m.exec(header)?.[1];
  // Which Go will run is not known here, so a file for older ones only is not ruled out.
  const lines = (current === undefined ? old : [current]).filter((line) => !line.includes('!go1.'));
  return named.every((tag) => tags.has(tag)) && lines.every((line) => holds(line, tags));
}

export const go: Runner = {
  name: 'go',
  programs: ['go test'],
  command: ['go', 'test'],
  everything: ['./...'],
  files: /\.go$/,
  readsTests: true,
  usual: true,
  configs: /^go\.mod$/,
  suitesIn: () => [{}],
  skips(path, project) {
    const parts = path.split('/');
    const module = parts.findLastIndex((_, at) => project.has(joined(...parts.slice(0, at), 'go.mod')));
    return parts.includes('testdata') || parts.slice(Math.max(0, module)).some((part) => /^[_.]|^vendor$/.test(part));
  },
  apart: true,
  anywhere: true,
  valued: anyOf(
    `--?(?:C|o|p|tags|run|skip|count|timeout|parallel|cpu|shuffle|bench(?:time)?|cover(?:mode|pkg)|\\w+profile|mod
    |modfile|\\w+flags|exec|vet|list|trace|outputdir|overlay)`.replace(/\s/g, ''),
  ),
  unsafe: anyOf('--?(?:fuzz|c)'),
  folderOption: anyOf('-C'),
  select({ tests, project, folder, words, asOperands }) {
    const tags = tagsOf(words);
    // A package of which no file is built is an error when it is named, though `./...` passes over it.
    const folders = new Set(tests.filter((path) => isBuilt(path, project, tags)).map(folderOf));
    const packages = [...folders]
      .map((path) => wayTo(path, folder))
      .map((way) => (/^\.\.(?:\/|$)/.test(way) ? way : `./${way}`.replace(/\/$/, '')));
    return packages.length > 0 ? [asOperands(packages)] : [];
  },
};
