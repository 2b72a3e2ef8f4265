import { type ContractUse, type Kind, type Matcher, NO_MATCH, type Provision, type Surroundings } from '../contract.ts';
import { prefixOf } from '../keys.ts';
import { HOLE } from '../spelling.ts';
import { nearest } from '../surroundings.ts';
import { HTTP, type HttpFacts } from './facts.ts';
import { Mounting } from './mounting.ts';
import { ANY, httpKey, isCommon, partsOfKey, usedPath } from './paths.ts';
import { type Candidate, RouteTable } from './route-table.ts';
import { routeTopics } from './routes.ts';

/** The hint of a use whose base address is not known. */
const OPEN = ['open'];

/** An example's routes serve only that example. Below `src`, such a folder is a part of a package's name. */
const EXAMPLE = /^((?!src\/)[^/]+\/)*_?(examples?|samples?|benchmarks?)\/([^/]+\/)?/;

/** The folder of the example that a file is a part of: its own project, or else the folder that it has among the examples. */
function exampleOf(path: string, repository: Surroundings): string | undefined {
  const project = repository.projectOf(path);
  return EXAMPLE.test(project) ? project : EXAMPLE.exec(path)?.[0];
}

/** A constant counts if its name has one value in the project, or else in the repository. */
function fillerOf(files: ReadonlyMap<string, HttpFacts>, repository: Surroundings) {
  const all = [...files].flatMap(([path, { constants = {} }]) =>
    Object.entries(constants).map(([name, value]) => ({ path, name, value })),
  );
  const byName = Map.groupBy(all, ({ name }) => name);
  return (text: string, path: string) =>
    text.replace(HOLE, (written, name: string) => {
      const [value, other] = new Set(nearest(byName.get(name) ?? [], path, repository).map((one) => one.value));
      return value !== undefined && other === undefined ? value : written;
    });
}

function usesIn(path: string, facts: HttpFacts, isTest: boolean, fill: (text: string, path: string) => string) {
  const byPath = (facts.paths ?? []).flatMap(({ symbol, line, method, path: written, how }): ContractUse[] => {
    const used = usedPath(fill(written, path));
    if (!used) return [];
    const relation = how === 'request' || (isTest && how === 'literal') ? 'requests' : 'names';
    // A client in production code may have been given a base address.
    const hints = used.open || (how === 'request' && !isTest) ? OPEN : undefined;
    return [{ path, symbol, line, key: httpKey(method, used.path), relation, loose: how === 'literal', hints }];
  });
  const relation = isTest ? 'requests' : 'names';
  const byName = (facts.names ?? []).map(({ name, ...spot }): ContractUse => ({
    ...spot,
    path,
    key: `route:${name}`,
    relation,
  }));
  return [...byPath, ...byName];
}

function closest(candidates: readonly Candidate[]): Candidate[] {
  const rank = ({ provision, score, whole }: Candidate) => score * 4 + (whole ? 2 : 0) + (provision.standIn ? 0 : 1);
  const best = Math.max(...candidates.map(rank));
  return candidates.filter((candidate) => rank(candidate) === best);
}

function matcherOf(
  provisions: readonly Provision[],
  describing: ReadonlySet<string>,
  repository: Surroundings,
): Matcher {
  const groups = Map.groupBy(provisions, ({ key }) => (prefixOf(key) === 'http' ? 'http' : key));
  const table = new RouteTable(groups.get('http') ?? []);
  const known = new Map<string, Candidate[]>();

  function candidatesOf({ key, hints }: ContractUse): Candidate[] {
    const { method, path } = partsOfKey(key);
    const found = table.find(method, path, hints === OPEN);
    // A last part that is computed may be a query string.
    return found.length === 0 && /\w\/\{\}$/.test(path) ? table.find(method, path.slice(0, -ANY.length), false) : found;
  }

  return (use, foreign) => {
    if (prefixOf(use.key) === 'route')
      return { found: nearest(groups.get(use.key) ?? [], use.path, repository), sure: true };
    if (!groups.has('http')) return NO_MATCH;
    const { path } = partsOfKey(use.key);
    const memo = `${use.key} ${use.hints === OPEN}`;
    const all = known.get(memo) ?? candidatesOf(use);
    known.set(memo, all);
    const isNear = (provision: Provision) =>
      !foreign && repository.projectOf(provision.path) === repository.projectOf(use.path);
    const isBare = use.loose && use.relation === 'names';
    const best = closest(
      all.filter(({ provision, whole }) => {
        if (provision.standIn && describing.has(use.path) && !foreign) return false;
        const example = exampleOf(provision.path, repository);
        if (example !== undefined && (foreign || !use.path.startsWith(example))) return false;
        const isWeak = isCommon(path) || isCommon(partsOfKey(provision.key).path);
        return isWeak ? whole && isNear(provision) && !isBare : whole || !isBare;
      }),
    );
    const found = best.map(({ provision }) => provision);
    return { found: foreign ? found : nearest(found, use.path, repository), sure: best[0]?.whole === true };
  };
}

export const http: Kind<HttpFacts> = {
  topic: HTTP,
  gather(files, repository) {
    const fill = fillerOf(files, repository);
    // The routes that tests declare belong to applications of their own.
    const serving = new Map(
      [...files].filter(
        ([path, facts]) =>
          (facts.routes ?? facts.mounts ?? facts.routers ?? facts.everywhere) && !repository.isTest(path),
      ),
    );
    const mounting = new Mounting(serving, repository, fill);
    const provisions = [...serving].flatMap(([path, { routes = [] }]) =>
      routes.flatMap((route) => mounting.provisionsOf(path, route)),
    );
    const uses = [...files].flatMap(([path, facts]) => usesIn(path, facts, repository.isTest(path), fill));
    const describing = new Set([...files].flatMap(([path, { describes }]) => (describes ? path : [])));
    return {
      provisions,
      uses,
      match: matcherOf(provisions, describing, repository),
      topicsOf: (links) => routeTopics(files, provisions, links, (path) => repository.isTest(path)),
    };
  },
};
