import { forceSimulation, forceX, forceY } from 'd3-force';
import { apart, type Body, GAP, type Tie } from './bodies.ts';
import { FARTHEST } from './tones.ts';

/** The ring that holds the nodes at one distance, as an ellipse with these heights from the centre. */
export interface Ring {
  distance: number | undefined;
  inner: number;
  outer: number;
}

/** The area given to a node in a ring, as a multiple of what it covers. */
const ELBOW_ROOM = 2;
const THINNEST_RING = 62;
const CORE = 48;
const EDGE = 24;
const TICKS = 300;

const ringDistance = ({ distance }: Body) => distance && Math.min(distance, FARTHEST);

/** Rings from the centre outwards, each as wide as its nodes need. Files that only history joins come last. */
function ringsOf(bodies: readonly Body[], aspect: number): Ring[] {
  const groups = Map.groupBy(
    bodies.filter(({ distance }) => distance !== 0),
    ringDistance,
  );
  let outer = CORE;
  return [...groups]
    .sort(([a = Infinity], [b = Infinity]) => a - b)
    .map(([distance, members]) => {
      const area = members.reduce((sum, { reach, radius, drop }) => sum + (2 * reach + GAP) * (radius + drop + GAP), 0);
      const inner = outer;
      outer = Math.max(inner + THINNEST_RING, Math.sqrt(inner ** 2 + (ELBOW_ROOM * area) / (Math.PI * aspect)));
      return { distance, inner, outer };
    });
}

/** The nodes in the order of a walk round the tree of uses, so that each stands near the one that it uses. */
function inTreeOrder(centre: Body, bodies: readonly Body[], ties: readonly Tie[]): Body[] {
  const inward = ties
    .filter(({ kind, source, target }) => kind === 'uses' && (target.distance ?? 0) < (source.distance ?? 0))
    .sort((a, b) => b.weight - a.weight);
  const children = Map.groupBy(
    bodies.filter((body) => body !== centre),
    (body) => inward.find(({ source }) => source === body)?.target ?? centre,
  );
  const walk = (body: Body): Body[] => {
    const below = (children.get(body) ?? []).flatMap(walk);
    return below.toSpliced(below.length >> 1, 0, body);
  };
  return walk(centre);
}

/** A node's angle is between an even share of its own ring and its place in the whole tree. */
function angleOf(body: Body, order: readonly Body[]): number {
  const share = (among: readonly Body[]) => (among.indexOf(body) + 0.5) / among.length;
  const even = share(order.filter((other) => ringDistance(other) === ringDistance(body)));
  const inTree = body.distance ? share(order.filter(({ distance }) => distance)) : even;
  return 2 * Math.PI * (0.35 * even + 0.65 * inTree) + 0.4;
}

/** Places the nodes in rings round `centre`, by their distance from it. */
export function arrangeInRings(centre: Body, bodies: Body[], ties: readonly Tie[], aspect: number): Ring[] {
  const rings = ringsOf(bodies, aspect);
  const ringOf = (body: Body) => rings.find(({ distance }) => distance === ringDistance(body));
  const order = inTreeOrder(centre, bodies, ties);
  for (const [at, body] of order.entries()) {
    const ring = ringOf(body);
    if (!ring) continue;
    const away = ring.inner + (ring.outer - ring.inner) * (at % 2 ? 0.4 : 0.65);
    const angle = angleOf(body, order);
    Object.assign(body, { x: aspect * away * Math.cos(angle), y: away * Math.sin(angle) });
  }
  const inRings = () => {
    for (const body of bodies) {
      const ring = ringOf(body);
      const away = Math.hypot(body.x / aspect, body.y) || 1;
      const wanted = ring ? Math.min(Math.max(away, ring.inner + EDGE), ring.outer - EDGE) : 0;
      body.vx += body.x * (wanted / away - 1) * 0.6;
      body.vy += body.y * (wanted / away - 1) * 0.6;
    }
  };
  forceSimulation(bodies)
    .force('x', forceX<Body>(({ x }) => x).strength(0.05))
    .force('y', forceY<Body>(({ y }) => y).strength(0.05))
    .force('rings', inRings)
    .force('apart', apart(bodies))
    .stop()
    .tick(TICKS);
  return rings;
}
