import { type Body, GAP, type Tie } from './bodies.ts';
import type { Room } from './map.ts';

/** The least and the most room for one layer, and for one node in it. */
const LAYER = { least: 64, most: 300 };
const PLACE = { least: 54, most: 110 };

const within = (value: number, { least, most }: typeof LAYER) => Math.min(most, Math.max(least, value));

/** Each node comes one layer after the last of its users. A link that closes a circle does not count. */
function layersOf(bodies: readonly Body[], ties: readonly Tie[]): Body[][] {
  const depths = new Map<Body, number>();
  function depthOf(body: Body): number {
    const known = depths.get(body);
    if (known !== undefined) return known;
    depths.set(body, -1);
    const depth = 1 + Math.max(-1, ...ties.flatMap(({ source, target }) => (target === body ? depthOf(source) : [])));
    depths.set(body, depth);
    return depth;
  }
  return [...Map.groupBy(bodies, depthOf)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
}

/** Services in the direction of their requests: to the right on a wide screen, and down on a narrow one. */
export function arrangeInLayers(bodies: readonly Body[], ties: readonly Tie[], room: Room): void {
  const isLinked = (body: Body) => ties.some(({ source, target }) => source === body || target === body);
  const layers = layersOf(bodies.filter(isLinked), ties);
  const alone = bodies.filter((body) => !isLinked(body));
  const widest = 2 * (GAP + Math.max(...bodies.map(({ reach }) => reach)));
  const wide = room.width > room.height;
  const [along, across] = wide ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const gap = within((wide ? room.width - widest : room.height) / layers.length, LAYER);
  const most = Math.max(...layers.map(({ length }) => length));
  const place = wide ? within(room.height / (most + 1), PLACE) : Math.max(PLACE.least, room.width / (most + 1));

  for (const [depth, layer] of layers.entries()) {
    const pull = (body: Body) => {
      const users = ties.flatMap(({ source, target }) => (target === body ? source[across] : []));
      return users.reduce((sum, at) => sum + at / users.length, 0);
    };
    layer.sort((a, b) => pull(a) - pull(b) || a.label.localeCompare(b.label));
    for (const [at, body] of layer.entries()) {
      body[across] = (at - (layer.length - 1) / 2) * place;
      // Names are wider than their places in a row, so neighbours take turns in height.
      body[along] = depth * Math.max(gap, wide ? widest : 0) + (wide ? 0 : (at % 3) * 40);
    }
  }
  const floor = Math.max(...layers.flat().map(({ y, drop }) => y + drop));
  const columns = Math.max(1, Math.floor(room.width / widest));
  const left = Math.min(...layers.flat().map(({ x }) => x));
  for (const [at, body] of alone.entries())
    Object.assign(body, {
      x: left + (at % columns) * widest,
      y: floor + (Math.floor(at / columns) + 0.6) * PLACE.least,
    });
}
