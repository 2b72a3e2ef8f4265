import type { Graph, NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import { isPromise } from '../change/is-promise.ts';
import type { FileReading, Reading, SymbolEdit } from '../change/reading.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { ancestorsOf, descendantsOf, holderOf, isOpen, memberOf } from '../graph/family.ts';
import type { Edits, Site } from './sites.ts';

function inheritedBy(graph: Graph, { files }: Reading): NodeId[] {
  return files.flatMap((file) =>
    file.symbols.flatMap(({ kind, name }) => {
      const type = ['removed', 'renamed', 'signature'].includes(kind) ? holderOf(graph, file, name) : undefined;
      if (type === undefined) return [];
      return ancestorsOf(graph, type).flatMap((ancestor) => memberOf(graph, ancestor, lastWord(name)) ?? []);
    }),
  );
}

/** The abstract members, and those of interfaces, that the changed members of types answer to. */
export async function promisesIn(snapshot: Snapshot, reading: Reading): Promise<Set<NodeId>> {
  const { graph } = snapshot;
  const members = [...new Set(inheritedBy(graph, reading))].map((node) => graph.symbol(node));
  const promises = new Set<NodeId>();
  for (const [path, symbols] of Map.groupBy(members, (member) => member.path)) {
    const lines = (await snapshot.texts([path])).get(path)?.split('\n') ?? [];
    for (const { node, name, line, endLine } of symbols) {
      const owner = hierarchyOf(graph).ownerOf(node);
      const inInterface = owner !== undefined && graph.kindOf(owner) === 'interface';
      if (isPromise(path, name, lines.slice(line - 1, endLine).join('\n'), inInterface)) promises.add(node);
    }
  }
  return promises;
}

/** The classes that lack a member which their interface or abstract base now asks for. */
export function newPromiseBreaks(edits: Edits, file: FileReading, { path, name, after }: SymbolEdit): Site[] {
  const { graph } = edits;
  const base = holderOf(graph, file, name);
  if (base === undefined) return [];
  const word = lastWord(name);
  const gains = new Set(
    edits.named(word).flatMap((edit) => (edit.kind === 'added' ? (ownerName(edit.name) ?? []) : [])),
  );
  const has = (type: NodeId) =>
    type !== base &&
    graph.kindOf(type) !== 'interface' &&
    (memberOf(graph, type, word) !== undefined || gains.has(graph.symbol(type).name));
  return descendantsOf(graph, base).flatMap((type): Site[] => {
    // A class with subclasses may leave the member to them, and one with an outside base may have it from there.
    if (graph.kindOf(type) !== 'class' || descendantsOf(graph, type).length > 0) return [];
    const { line } = graph.symbol(type);
    if ([type, ...ancestorsOf(graph, type)].some(has) || edits.touches(type, line)) return [];
    const misfit = after?.kind === 'method' && !isOpen(graph, type);
    return [
      {
        from: type,
        line,
        uses: symbolId(path, name),
        why: `does not implement the new ${name}`,
        confidence: 'exact',
        misfit,
      },
    ];
  });
}
