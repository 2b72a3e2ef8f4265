import { linksBetween } from '../../contracts/across.ts';
import type { KindChange } from '../../contracts/change.ts';
import type { Provision } from '../../contracts/contract.ts';
import { faultsIn } from '../../contracts/faults.ts';
import { contractsOf } from '../../contracts/join.ts';
import { describeKey } from '../../contracts/keys.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { siteOfFault } from '../breaks/contract-breaks.ts';
import { isPublished, type PublishedChange, type Reached, upstreamOf } from './published.ts';

/** Whether a request for a key runs changed code itself (its id), only through calls (`true`), or not at all. */
function changeBehind(change: PublishedChange, provision: Provision): string | boolean {
  const { path, key, symbol, line, endLine = line, handlers = [], middleware = [] } = provision;
  const { graph } = change.provider;
  const { ids } = upstreamOf(change);
  const holder = symbolId(path, symbol);
  const file = change.files.find((one) => one.path === path);
  if (file?.symbols.some(({ name, kind }) => name === key && kind === 'unknown')) return symbolId(path, key);
  // A handler that is written in place belongs to the code around it, which may hold many more.
  const isShared = contractsOf(graph).provisions.some(
    (other) => other.path === path && other.symbol === symbol && other.line !== line,
  );
  const inPlace = handlers.includes(holder) && (symbol === MODULE || (isShared && endLine > line));
  const named = [...handlers, ...middleware].filter((id) => !id.endsWith(`#${MODULE}`) && !(inPlace && id === holder));
  const edited = handlers.find((id) => named.includes(id) && change.edits.has(id));
  if (edited !== undefined || named.some((id) => ids.has(id))) return edited ?? true;
  if (!inPlace) return false;
  const kept = [...(file?.texts?.kept.subarray(line - 1, endLine) ?? [])];
  if (change.edits.has(holder) && (!file?.texts || kept.some((at, index) => at < 0 || at - index !== kept[0])))
    return holder;
  const node = graph.node(holder);
  const calls =
    node === undefined ? [] : graph.edgesFrom(node).filter((edge) => edge.line >= line && edge.line <= endLine);
  return calls.some(({ to }) => ids.has(graph.symbol(to).id));
}

/** Adds the places in another repository that use a contract which the change takes away, or whose code it alters. */
export function reachByContract(
  change: PublishedChange,
  contracts: readonly KindChange[],
  user: Graph,
  { sites, users }: Reached,
): void {
  const { provider } = change;
  const faults = faultsIn(user, contracts).filter(({ cause }) => isPublished(provider, cause.path));
  const broken = new Set(faults.map(({ place }) => place));
  for (const { use, found, sure } of linksBetween(user, provider.graph)) {
    if (!sure || broken.has(use)) continue;
    for (const provision of found.filter(({ path }) => isPublished(provider, path))) {
      const cause = changeBehind(change, provision);
      const node = user.node(symbolId(use.path, use.symbol));
      if (cause !== false && node !== undefined) users.add(node);
      if (typeof cause !== 'string') continue;
      const why = `uses ${describeKey(provision.key)}, whose code changed`;
      const fault = { place: use, key: provision.key, cause: provision, why, misfit: false, sure };
      sites.push({ ...siteOfFault(user, fault), uses: cause });
    }
  }
  for (const site of faults.map((fault) => siteOfFault(user, fault))) {
    sites.push(site);
    if (site.from !== undefined) users.add(site.from);
  }
}
