import { kept } from '../model/derive/kept.ts';
import { type FileGraph, type Graph, MODULE, type SymbolId, type Use } from '../model/graph.ts';
import { sure } from '../model/sure.ts';
import { ownerName, symbolId } from '../model/symbol-id.ts';
import type { Kind, Place, Provision } from './contract.ts';
import { joinKinds, linksOf } from './join.ts';
import { KINDS } from './kinds.ts';

export type Additions = Pick<FileGraph, 'symbols' | 'uses' | 'topics'>;

/** The node that stands for a provision. */
export const idOf = ({ path, key, symbol, alias }: Provision): SymbolId => symbolId(path, alias ? symbol : key);

function additionsOfKind(graph: Graph, kind: Kind): Map<string, Additions> {
  const joined = sure(joinKinds(graph, [kind]).get(kind));
  const [{ provisions }, links] = [joined, linksOf(joined)];
  const files = new Map<string, Additions>();
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;

  function fileAt(path: string): Additions {
    const file = files.get(path) ?? { symbols: [], uses: [] };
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
  for (const { use, found, sure: isSure } of links) {
    if (found.length === 0) continue;
    const { path, line, relation } = use;
    const edge = { from: userAt(use), relation, line, confidence: isSure ? ('exact' as const) : ('guessed' as const) };
    for (const provision of found) {
      if (provision.alias && provision.symbol === MODULE) fileAt(provision.path);
      const runs = relation === 'names' ? [] : (provision.handlers ?? []);
      for (const to of [idOf(provision), ...runs]) add(path, { ...edge, to });
    }
  }
  for (const [path, topics] of joined.topicsOf?.(links) ?? []) fileAt(path).topics = topics;
  return files;
}

/** Each kind is joined again only after an edit to what it has read. */
const BY_KIND = KINDS.map((kind) => kept(kind.topic.name, (graph) => additionsOfKind(graph, kind)));

/** The symbols, uses and topics that contracts add to each file of a graph that has none yet. */
export function additionsOf(graph: Graph): Map<string, Additions> {
  const files = new Map<string, Additions>();
  function plainFile(path: string): Additions {
    const record = graph.file(path);
    const module = { name: MODULE, kind: 'module' as const, line: 1, endLine: record?.lines || 1, exported: true };
    return { symbols: record?.language ? [] : [module], uses: [] };
  }
  for (const [path, more] of BY_KIND.flatMap((ofKind) => [...ofKind(graph)])) {
    const { symbols, uses, topics } = files.get(path) ?? plainFile(path);
    files.set(path, {
      symbols: [...symbols, ...more.symbols],
      uses: [...uses, ...more.uses],
      topics: { ...topics, ...more.topics },
    });
  }
  return files;
}
