import { isWithin, type Locked, namesLike, type Packaging, type ProjectFile } from '../packaging.ts';

/** A new major version is a new path, but the same package. */
const withoutMajor = (path: string) => path.replace(/[/.]v\d+$/, '');

const VERBS = new Set('module go toolchain godebug require replace exclude retract tool ignore'.split(' '));

/** Each line as its words, with the verb of its block before them. */
function directivesIn(text: string): { words: string[]; indirect: boolean }[] {
  let block: string[] = [];
  return text.split('\n').flatMap((line) => {
    const words =
      line
        .replace(/\/\/.*/, '')
        .replaceAll('"', '')
        .match(/[()]|[^\s()]+/g) ?? [];
    if (words.length === 0) return [];
    if (words.at(-1) === '(' || words.at(-1) === ')') {
      block = words.at(-1) === '(' ? words.slice(0, 1) : [];
      return [];
    }
    const all = [...block, ...words];
    if (!VERBS.has(all[0] ?? '') || (all[0] === 'require' && all.length !== 3))
      throw new Error(`"${line.trim()}" is no directive`);
    return { words: all, indirect: /\/\/\s*indirect/.test(line) };
  });
}

function readModule(text: string): ProjectFile {
  const byVerb = Map.groupBy(directivesIn(text), ({ words }) => words[0]);
  const argumentsOf = (verb: string) => (byVerb.get(verb) ?? []).map(({ words }) => words.slice(1));
  const modules = (byVerb.get('require') ?? []).map(({ words: [, path = '', version = ''], indirect }) => {
    const detail = argumentsOf('replace').filter(([replaced]) => replaced === path);
    return { id: `${path} ${version}`, name: withoutMajor(path), version, detail, indirect };
  });
  // The file does not say who needs an indirect module, so any direct one may.
  const indirectIds = modules.flatMap(({ id, indirect }) => (indirect ? id : []));
  const [[path] = []] = argumentsOf('module');
  return {
    publishes: path && withoutMajor(path),
    requires: modules.flatMap(({ name, version, indirect }) => (indirect ? [] : { name, version, runs: 'never' })),
    locked: modules.map((module): Locked => ({ ...module, needs: module.indirect ? [] : indirectIds })),
    settings: ['module', 'go', 'toolchain', 'godebug', 'exclude'].map(argumentsOf),
  };
}

/** Checksums decide no version. */
function readSums(text: string): ProjectFile {
  const odd = text.split('\n').find((line) => line.trim() && !/^\S+ v\S+ h1:\S+\s*$/.test(line));
  if (odd !== undefined) throw new Error(`"${odd.slice(0, 40)}" is no checksum`);
  return {};
}

const readWorkspace = (text: string): ProjectFile => ({
  settings: text.match(/^.*(?:\bgo \d|toolchain|godebug|=>).*/gm),
  entries: text.match(/(?<=\s)\.\S*/g) ?? [],
});

export const packaging: Packaging = {
  ecosystem: 'Go',
  readers: [
    [/go\.mod/, readModule],
    [/go\.(?:work\.)?sum/, readSums],
    [/go\.work/, readWorkspace],
  ],
  importsOf: (name) => (source) => isWithin(source.replace(/\.v\d+(?=\/|$)/, ''), name, '/'),
  runners: namesLike('github.com/onsi/ginkgo'),
  tools: namesLike('github.com/golangci/* honnef.co/go/tools'),
};
