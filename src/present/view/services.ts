import { linksBetween } from '../../contracts/across.ts';
import { idOf } from '../../contracts/additions.ts';
import type { Provision } from '../../contracts/contract.ts';
import { type ContractLink, contractsOf } from '../../contracts/join.ts';
import { rulesOf } from '../../contracts/keys.ts';
import { packageUsers } from '../../impact/downstream/package-users.ts';
import { isManifest } from '../../languages/file-kinds.ts';
import { folderOf } from '../../model/folder-of.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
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
  const outer = /([^/]+)\/src\/$/.exec(id)?.[1];
  return outer ?? label.slice(0, -1);
}

/** Who answers for a key: its handlers, or else the place that defines it. A copy of an interface answers nothing. */
function providersOf(provision: Provision): string[] {
  const { handlers = [], key } = provision;
  if (handlers.length > 0) return handlers;
  return /^(proto|rpc|handler):/.test(key) ? [] : [idOf(provision)];
}

type Joint = NonNullable<ViewLink['contracts']>[number];

const jointsOf = (links: readonly ContractLink[]): Joint[] =>
  links.flatMap(({ use, found, sure }) =>
    (rulesOf(use.key).shared ? found : []).flatMap((provision) =>
      providersOf(provision).map((provider): Joint => ({
        key: provision.key.replace(/^handler:/, 'rpc:'),
        user: symbolId(use.path, use.symbol),
        provider,
        confidence: sure ? 'exact' : 'guessed',
      })),
    ),
  );

/** What one repository uses of another: its contracts, and the package that it publishes. */
async function jointsBetween(user: Snapshot, provider: Snapshot): Promise<Joint[]> {
  const { importers } = await packageUsers(user, provider);
  const key = `package:${provider.manifest.name}`;
  return [
    ...jointsOf(linksBetween(user.graph, provider.graph)),
    ...[...importers].map((path): Joint => ({ key, user: symbolId(path, MODULE), provider: '', confidence: 'exact' })),
  ];
}

/** The services of a repository and the contracts between them, with each other repository that they meet as one node. */
export async function serviceMap(own: Snapshot, others: readonly Snapshot[]): Promise<Drawing> {
  const services = servicesIn(own.graph);
  const nodes = new Map<string, ViewNode>();
  const pairs = new Map<string, { from: string; to: string; joints: Map<string, Joint> }>();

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

  function add(user: Snapshot, provider: Snapshot, joints: readonly Joint[]): void {
    for (const joint of joints) {
      const [start, end] = [splitSymbolId(joint.user).path, splitSymbolId(joint.provider).path];
      if (isTest(user.graph, start) || isTest(provider.graph, end)) continue;
      if (user === provider && services.of(start) === services.of(end)) continue;
      const [from, to] = [nodeOf(user, start), nodeOf(provider, end)];
      const pair = pairs.get(`${from}\0${to}`) ?? { from, to, joints: new Map() };
      pairs.set(`${from}\0${to}`, pair);
      pair.joints.set(`${joint.key}\0${joint.user}`, joint);
    }
  }

  add(own, own, jointsOf(contractsOf(own.graph).links));
  for (const other of others) {
    add(own, other, await jointsBetween(own, other));
    add(other, own, await jointsBetween(other, own));
  }
  const links = [...pairs.values()].map(({ from, to, joints }): ViewLink => {
    const contracts = [...joints.values()];
    const confidence = contracts.some((joint) => joint.confidence === 'exact') ? 'exact' : 'guessed';
    return { from, to, kind: 'uses', weight: contracts.length, confidence, contracts };
  });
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
    links,
    hidden: { nodes: undrawn.length, links: 0 },
    undrawn,
  };
}
