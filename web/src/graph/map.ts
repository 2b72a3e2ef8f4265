import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { apart, type Body, boundsOf, GAP, type Tie } from './bodies.ts';

const TICKS = 300;
const GOLDEN_ANGLE = 2.39996;
const MOST_STRETCH = 1.6;
const SHELF_HEIGHT = 64;

export interface Room {
  width: number;
  height: number;
}

function settle(bodies: Body[], ties: Tie[], aspect: number): void {
  // Starting on a spiral gives one view one layout.
  for (const [at, body] of bodies.entries()) {
    const [angle, away] = [at * GOLDEN_ANGLE, 45 * Math.sqrt(at)];
    Object.assign(body, { x: away * Math.cos(angle), y: away * Math.sin(angle) });
  }
  const degreeOf = (body: Body) => ties.filter(({ source, target }) => source === body || target === body).length;
  const pull = ({ source, target, kind }: Tie) =>
    kind === 'contains' ? 0.5 : 0.6 / Math.min(degreeOf(source), degreeOf(target));
  forceSimulation(bodies)
    .force(
      'link',
      forceLink<Body, Tie>(ties)
        .distance(({ kind }) => (kind === 'contains' ? 50 : 100))
        .strength(pull),
    )
    .force('charge', forceManyBody().strength(-300 - 14_000 / (bodies.length + 4)))
    .force('x', forceX().strength(0.16 / aspect))
    .force('y', forceY().strength(0.16 * aspect))
    .force('apart', apart(bodies))
    .stop()
    .tick(TICKS);
}

/** Nodes with no link, in rows. Left to the forces they would drift off, and the rest would be drawn small. */
function shelves(bodies: readonly Body[], width: number): Body[][] {
  const rows: Body[][] = [];
  let used = Infinity;
  for (const body of bodies) {
    const needs = 2 * (body.reach + 2 * GAP);
    if (used + needs > width) [rows[rows.length], used] = [[], 0];
    rows.at(-1)?.push(body);
    body.x = used + needs / 2;
    used += needs;
  }
  return rows;
}

/** Places linked nodes near each other, spread over the room that there is. */
export function arrangeAsMap(bodies: readonly Body[], ties: Tie[], room: Room, aspect: number): void {
  const isLinked = (body: Body) => ties.some(({ source, target }) => source === body || target === body);
  const linked = bodies.filter(isLinked);
  const rows = shelves(
    bodies.filter((body) => !isLinked(body)),
    room.width,
  );
  let floor = 0;
  if (linked.length > 0) {
    settle(linked, ties, aspect);
    const { x, y, width, height } = boundsOf(linked);
    const ratios = [room.width / width, (room.height - rows.length * SHELF_HEIGHT) / height];
    const zoom = Math.min(1, Math.max(0.6, Math.min(...ratios)));
    const [across = 1, down = 1] = ratios.map((ratio) => Math.min(MOST_STRETCH, Math.max(1, ratio / zoom)));
    for (const body of linked) Object.assign(body, { x: (body.x - x) * across, y: (body.y - y) * down });
    floor = Math.max(...linked.map((body) => body.y + body.drop));
  }
  for (const [at, row] of rows.entries()) {
    const { x } = boundsOf(row);
    for (const body of row) Object.assign(body, { x: body.x - x, y: floor + (at + 0.6) * SHELF_HEIGHT });
  }
}
