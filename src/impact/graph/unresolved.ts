import type { Graph, LooseEnd, NodeId } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { hierarchyOf } from './hierarchy.ts';

const SCRIPTS = new Set(['javascript', 'typescript', 'tsx', 'vue', 'svelte']);

/** Languages that can use each other's symbols share a family. */
function familyOf(graph: Graph, node: NodeId): string | undefined {
  const language = graph.files[graph.fileIndexOf(node)]?.language;
  if (language !== undefined && SCRIPTS.has(language)) return 'script';
  return language === 'cpp' ? 'c' : language;
}

/** The unresolved uses that may be of this symbol: they have its name, and nothing known rules it out. */
export function possibleUses(graph: Graph, node: NodeId): LooseEnd[] {
  const { name, kind } = graph.symbol(node);
  if (kind === 'module') return [];
  const isMember = ['method', 'property', 'field', 'constructor'].includes(kind);
  // A function inside a function is reached through its scope alone, which is always resolved.
  const owner = name.includes('.') ? hierarchyOf(graph).ownerOf(node) : undefined;
  if (!isMember && owner !== undefined && ['function', 'method'].includes(graph.kindOf(owner))) return [];
  const family = familyOf(graph, node);
  return graph.unresolvedNamed(lastWord(name)).filter((use) => {
    if (familyOf(graph, use.from) !== family) return false;
    if (use.owner !== undefined && graph.kindOf(use.owner) === 'module') return !isMember;
    return use.member || !isMember || family === 'ruby';
  });
}

/** Two words or more, such as `auth_flow`. One word, such as `get`, is too often a builtin's member. */
const DISTINCTIVE = /[a-z\d]_[a-zA-Z]|[a-z\d][A-Z]/;

/** Those of `possibleUses` that are worth listing as `guessed`: the name is distinctive, and only this member has it. */
export function guessedUses(graph: Graph, node: NodeId): LooseEnd[] {
  const { name, kind } = graph.symbol(node);
  const word = lastWord(name);
  if (kind !== 'method' || !DISTINCTIVE.test(word) || graph.unresolvedNamed(word).length === 0) return [];
  const hierarchy = hierarchyOf(graph);
  const roots = [node, ...hierarchy.twinsOf(node), ...hierarchy.basesOf(node)];
  const related = new Set([...roots, ...roots.flatMap((root) => hierarchy.overridersOf(root))]);
  if (!graph.named(word).every((namesake) => related.has(namesake))) return [];
  return possibleUses(graph, node).filter((use) => use.member && use.owner === undefined && use.relation === 'calls');
}
