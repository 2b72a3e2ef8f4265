import { linksBetween } from '../../contracts/across.ts';
import { idOf } from '../../contracts/additions.ts';
import type { Provision } from '../../contracts/contract.ts';
import { type ContractLink, contractsOf } from '../../contracts/join.ts';
import { rulesOf } from '../../contracts/keys.ts';
import { isManifest } from '../../languages/file-kinds.ts';
import { folderOf } from '../../model/folder-of.ts';
import type { Graph } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { isTest, withShortLabels } from './groups.ts';
import type { Drawing, ViewLink, ViewNode } from './shapes.ts';

const MOST_SERVICES = 60;

const IMAGE = /(^|\/)(Docker|Container)file$/;

/** A service is a folder with a manifest or an image of its own, and holds the source files that no deeper one does. */
function servicesIn(graph: Graph) {
  const roots = new Set(
    graph.files.flatMap(({ path }) => (isManifest(path) || IMAGE.test(path) ? folderOf(path) : [])),
  );
  function of(path: string): string {
    const folder = folderOf(path);
    return folder === '' ? './' : roots.has(folder) ? folder : of(folder.slice(0, -1));
  }
  const sources = graph.files.filter(({ language, test }) => language && !test);
  return { of, files: Map.groupBy(sources, ({ path }) => of(path)) };
}

/** `cart/src/` is the service `cart`. */
function nameOf({ id, label }: ViewNode): string {
  const outer = /([^/]+)\/(?:src|app|lib)\/$/.exec(id)?.[1];
  return outer ?? label.slice(0, -1);
}

/** Who answers for a key: its handlers, or else the place that defines it. A copy of an interface answers nothing. */
function providersOf(provision: Provision): string[] {
  const { handlers = [], key } = provision;
  if (handlers.length > 0) return handlers;
  return /^(proto|rpc|handler):/.test(key) ? [] : [idOf(provision)];
}

/** The services of a repository and the contracts between them, with each other repository that they meet as one node. */
export function serviceMap(own: Snapshot, others: readonly Snapshot[]): Drawing {
  const { graph } = own;
  const services = servicesIn(graph);
  const nodes = new Map<string, ViewNode>();
  const links = new Map<string, Required<Pick<ViewLink, 'contracts'>> & ViewLink>();
  const told = new Set<string>();

  function nodeOf(side: Snapshot, path: string): string {
    const { name, counts } = side.manifest;
    const id = side === own ? services.of(path) : `/${name}`;
    const known =
      side === own
        ? { label: id, size: services.files.get(id)?.length ?? 0 }
        : { label: name, size: counts.parsed, outside: true, repo: name };
    if (!nodes.has(id)) nodes.set(id, { id, kind: 'package', test: false, ...known });
    return id;
  }

  function add(user: Snapshot, provider: Snapshot, found: readonly ContractLink[]): void {
    for (const { use, found: provisions, sure } of found) {
      if (!rulesOf(use.key).shared || isTest(user.graph, use.path)) continue;
      for (const provision of provisions) {
        for (const served of providersOf(provision)) {
          const { path } = splitSymbolId(served);
          if (isTest(provider.graph, path) || (user === provider && services.of(use.path) === services.of(path)))
            continue;
          const [from, to] = [nodeOf(user, use.path), nodeOf(provider, path)];
          const pair = `${from}\0${to}`;
          const link = links.get(pair) ?? { from, to, kind: 'uses', weight: 0, confidence: 'guessed', contracts: [] };
          const confidence = sure ? 'exact' : 'guessed';
          const place = `${pair}\0${provision.key}\0${use.path}\0${use.symbol}`;
          if (told.has(place)) continue;
          told.add(place);
          link.contracts.push({
            key: provision.key,
            user: symbolId(use.path, use.symbol),
            provider: served,
            confidence,
          });
          links.set(pair, { ...link, weight: link.contracts.length, ...(sure && { confidence }) });
        }
      }
    }
  }

  const contracts = contractsOf(graph);
  add(own, own, contracts.links);
  for (const other of others) {
    add(own, other, linksBetween(contracts, contractsOf(other.graph)));
    add(other, own, linksBetween(contractsOf(other.graph), contracts));
  }
  // Those with contracts came first, and so are the last to be cut.
  for (const [file] of services.files.values()) if (file) nodeOf(own, file.path);

  const all = withShortLabels([...nodes.values()], () => false).map((node) => ({
    ...node,
    label: node.repo ?? (node.id === './' ? own.manifest.name : nameOf(node)),
  }));
  const undrawn = all.slice(MOST_SERVICES);
  return {
    at: '',
    nodes: all.slice(0, MOST_SERVICES),
    links: [...links.values()],
    hidden: { nodes: undrawn.length, links: 0 },
    undrawn,
  };
}
