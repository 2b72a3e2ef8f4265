export type Arrows = ReadonlyMap<string, ReadonlySet<string>>;

/** The nodes in the order in which a depth-first search leaves them. It keeps its own stack, since chains can be long. */
function leavingOrder(links: Arrows): string[] {
  const seen = new Set<string>();
  const order: string[] = [];
  const stack = [{ node: undefined as string | undefined, rest: links.keys() as Iterator<string> }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.next();
    if (next.done) {
      stack.pop();
      if (top.node !== undefined) order.push(top.node);
    } else if (!seen.has(next.value)) {
      seen.add(next.value);
      stack.push({ node: next.value, rest: (links.get(next.value) ?? []).values() });
    }
  }
  return order;
}

/** The groups whose members all lead to each other (Kosaraju's method), the largest first. */
export function tangles(links: Arrows): string[][] {
  const sources = new Map<string, string[]>();
  for (const [from, targets] of links) {
    for (const to of targets) if (!sources.get(to)?.push(from)) sources.set(to, [from]);
  }
  const placed = new Set<string>();
  const groups: string[][] = [];
  for (const root of leavingOrder(links).reverse()) {
    if (placed.has(root)) continue;
    placed.add(root);
    const group = [root];
    for (const member of group) {
      for (const source of sources.get(member) ?? []) {
        if (!placed.has(source)) group.push(source);
        placed.add(source);
      }
    }
    if (group.length > 1) groups.push(group.sort());
  }
  return groups.sort((a, b) => b.length - a.length || ((a[0] ?? '') < (b[0] ?? '') ? -1 : 1));
}

/** A shortest way from `start` back to itself, without the repeated end. Empty if there is none. */
export function cycleThrough(links: Arrows, start: string): string[] {
  const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const next of links.get(node) ?? []) {
      if (next === start && node !== start) {
        const cycle: string[] = [];
        for (let at: string | undefined = node; at !== undefined; at = cameFrom.get(at)) cycle.push(at);
        return cycle.reverse();
      }
      if (!cameFrom.has(next)) cameFrom.set(next, node);
    }
  }
  return [];
}
