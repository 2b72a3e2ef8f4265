import { conventionsOf } from '../../languages/paths.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import type { OutlineSymbol } from '../../model/outline.ts';
import { descendantsOf } from '../graph/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';

type Access = 'private' | 'protected' | 'not public' | 'public';

const accessOf = ({ access, exported }: OutlineSymbol): Access => access ?? (exported ? 'public' : 'not public');

/** The new access of a symbol whose own modifiers have narrowed it. */
export function narrowedTo(before: OutlineSymbol, after: OutlineSymbol): Access | undefined {
  const [was, now] = [accessOf(before), accessOf(after)];
  const isNarrower = was === 'protected' ? now !== 'public' : was === 'public' || now === 'private';
  return before.head !== after.head && was !== now && was !== 'private' && isNarrower ? now : undefined;
}

/** Whether it is certain that `user` may not use `node` under this access. */
export function isBarred(graph: Graph, access: Access, node: NodeId, user: NodeId): boolean {
  const [own, other] = [graph.symbol(node), graph.symbol(user)];
  const [home, place] = [graph.file(own.path), graph.file(other.path)];
  const { calls, splitTypes, bareCalls } = conventionsOf(home);
  const isInPackage = calls?.seesUnexported?.(other.path, own.path);
  if (conventionsOf(place).calls?.tolerates?.includes('missing')) return false;
  if (access === 'not public') return isInPackage === false && own.path !== other.path;

  const hierarchy = hierarchyOf(graph);
  const type = hierarchy.ownerOf(node);
  const isSameType = own.name.split('.')[0] === other.name.split('.')[0] && (splitTypes || own.path === other.path);
  if (type === undefined || isSameType) return false;
  const heirs = new Set([type, ...descendantsOf(graph, type)]);
  let holder: NodeId | undefined = user;
  while (holder !== undefined && !heirs.has(holder)) holder = hierarchy.ownerOf(holder);
  if (access === 'private') return holder === undefined || !bareCalls;
  return holder === undefined && isInPackage !== true;
}
