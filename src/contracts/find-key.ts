import type { Graph, NodeId } from '../model/graph.ts';
import { idOf } from './additions.ts';
import { contractsOf } from './join.ts';
import { http } from './http/kind.ts';
import { declaredPath, httpKey } from './http/paths.ts';
import { keysNamed } from './keys.ts';

/** The nodes of a key as people type it: `env:SMTP_HOST`, `users.email`, `GET /users/{id}` or `/users/3`. */
export function findKey(graph: Graph, input: string): NodeId[] {
  const { provisions, kinds } = contractsOf(graph);
  const [, method, path] = /^(?:http:)?(?:([a-z]+) +)?(\/.*)/i.exec(input) ?? [];
  const keys = path === undefined ? keysNamed(input) : [httpKey(method?.toUpperCase(), declaredPath(path).path)];
  // A path without a method means the route of every method.
  const bare = (key: string) => key.replace(/^http:[A-Z]+ /, 'http:');
  const same = provisions.filter(({ key }) => keys.includes(key) || keys.includes(bare(key)));
  const use = { key: keys.join(), relation: 'names' as const, path: '', symbol: '', line: 0 };
  const found = same.length > 0 || path === undefined ? same : (kinds.get(http)?.match(use).found ?? []);
  return [...new Set(found.flatMap((provision) => graph.node(idOf(provision)) ?? []))];
}
