import { type FileGraph, type Graph, MODULE, type SymbolId, type Use } from '../model/graph.ts';
import { ownerName, symbolId } from '../model/symbol-id.ts';
import type { Place, Provision } from './contract.ts';
import { contractsOf } from './join.ts';

export type Additions = Pick<FileGraph, 'symbols' | 'uses'>;

/** The node that stands for a provision. */
export const idOf = ({ path, key, symbol, alias }: Provision): SymbolId => symbolId(path, alias ? symbol : key);

/** The symbols and uses that contracts add to each file of a graph that has none yet. */
export function additionsOf(graph: Graph): Map<string, Additions> {
  const { provisions, links } = contractsOf(graph);
  const files = new Map<string, Additions>();
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;

  function fileAt(path: string): Additions {
    const known = files.get(path);
    if (known) return known;
    const record = graph.file(path);
    const module = { name: MODULE, kind: 'module' as const, line: 1, endLine: record?.lines || 1, exported: true };
    const file = { symbols: record?.language ? [] : [module], uses: [] };
    files.set(path, file);
    return file;
  }
  function userAt({ path, symbol }: Place): string {
    let name: string | undefined = symbol;
    while (name !== undefined && graph.node(symbolId(path, name)) === undefined) name = ownerName(name);
    return name ?? MODULE;
  }
  function add(path: string, use: Use): void {
    const isSelf = use.to === symbolId(path, use.from);
    if (!isSelf && isNew(`${path} ${use.from} ${use.line} ${use.relation} ${use.to}`)) fileAt(path).uses.push(use);
  }

  for (const provision of provisions) {
    const { path, key, line, alias, handlers = [], middleware = [] } = provision;
    if (alias) continue;
    if (isNew(idOf(provision)))
      fileAt(path).symbols.push({ name: key, kind: 'contract', line, endLine: line, exported: true });
    for (const to of [...handlers, ...middleware])
      add(path, { from: key, to, relation: 'requests', confidence: 'exact', line });
  }
  for (const { use, found, sure } of links) {
    if (found.length === 0) continue;
    const { path, line, relation } = use;
    const edge = { from: userAt(use), relation, line, confidence: sure ? ('exact' as const) : ('guessed' as const) };
    for (const provision of found) {
      if (provision.alias && provision.symbol === MODULE) fileAt(provision.path);
      const runs = relation === 'names' ? [] : (provision.handlers ?? []);
      for (const to of [idOf(provision), ...runs]) add(path, { ...edge, to });
    }
  }
  return files;
}
