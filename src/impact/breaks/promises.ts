import type { Graph, NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { Reading } from '../change/reading.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { ancestorsOf, holderOf, memberOf } from './family.ts';

/** Their interfaces may give a method a body. */
const HAS_DEFAULTS = /\.(?:java|cs|rs)$/;

/** Whether a member only promises that subtypes have it. `text` is its own source. */
export function isPromise(path: string, name: string, text: string, inInterface: boolean): boolean {
  const word = lastWord(name);
  const at = text.search(new RegExp(String.raw`(?<![\w$@])${word.replace(/\W/g, '.')}\s*[?(<:;{=]`));
  if (/\babstract(?:method)?\b/.test(text.slice(0, Math.max(0, at))) || /\)[\w\s]*=\s*0\s*;\s*$/.test(text))
    return true;
  if (!inInterface || text[at + word.length] === '?') return false;
  return !HAS_DEFAULTS.test(path) || (!/=>|\bstatic\b|\{[^]*\(|\)[^]*\{/.test(text) && !/\s=\s/.test(text));
}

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
