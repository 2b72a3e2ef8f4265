import type { ViewLink, ViewNode } from '../../../src/client/client.ts';

// Distances are in pixels at zoom 1, where every label fits.

export interface Body extends ViewNode {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  /** Half the width that it takes with its label. */
  reach: number;
}

export interface Tie extends ViewLink {
  source: Body;
  target: Body;
}

/** The ring that holds the nodes at one distance, as an ellipse with these heights from the centre. */
export interface Ring {
  distance: number | undefined;
  inner: number;
  outer: number;
}

export const LABEL_HEIGHT = 16;
const LONGEST_LABEL = 28;
const CHARACTER_WIDTH = 6.4;
const GAP = 7;
/** The area given to a node in a ring, as a multiple of what it covers. */
const ELBOW_ROOM = 2.1;
const THINNEST_RING = 62;
const CORE = 52;
const GOLDEN_ANGLE = 2.39996;

export const shortLabel = ({ label }: ViewNode) =>
  label.length > LONGEST_LABEL ? `${label.slice(0, 11)}…${label.slice(12 - LONGEST_LABEL)}` : label;

function radiusOf({ kind, size, distance }: ViewNode): number {
  const radius = kind === 'package' ? 8 + 1.7 * Math.log2(1 + size) : 4 + Math.min(8, Math.sqrt(size) / 4);
  return distance === 0 ? Math.max(radius, 13) : radius;
}

/** Starts on a spiral, so that one view always gets one layout. */
export function bodyOf(node: ViewNode, position: number): Body {
  const radius = radiusOf(node);
  const [angle, away] = [position * GOLDEN_ANGLE, 45 * Math.sqrt(position)];
  const reach = Math.max(radius, (shortLabel(node).length * CHARACTER_WIDTH) / 2);
  return { ...node, radius, reach, x: away * Math.cos(angle), y: away * Math.sin(angle), vx: 0, vy: 0 };
}

/** Rings from the centre outwards, each as wide as its nodes need. Files that only history joins come last. */
export function ringsOf(bodies: readonly Body[], aspect: number): Ring[] {
  const groups = [
    ...Map.groupBy(
      bodies.filter(({ distance }) => distance !== 0),
      ({ distance }) => distance,
    ),
  ];
  let outer = CORE;
  return groups
    .sort(([a = Infinity], [b = Infinity]) => a - b)
    .map(([distance, members]) => {
      const area = members.reduce(
        (sum, { reach, radius }) => sum + (2 * reach + GAP) * (2 * radius + LABEL_HEIGHT + GAP),
        0,
      );
      const inner = outer;
      outer = Math.max(inner + THINNEST_RING, Math.sqrt(inner ** 2 + (ELBOW_ROOM * area) / (Math.PI * aspect)));
      return { distance, inner, outer };
    });
}

/** A force that holds each node in its ring. */
export const inRings = (bodies: readonly Body[], rings: readonly Ring[], aspect: number) => () => {
  for (const body of bodies) {
    const ring = rings.find(({ distance }) => distance === body.distance);
    if (!ring) {
      Object.assign(body, { x: 0, y: 0, vx: 0, vy: 0 });
      continue;
    }
    const away = Math.hypot(body.x / aspect, body.y) || 1;
    const wanted = Math.min(Math.max(away, ring.inner + 22), ring.outer - 22);
    body.vx += body.x * (wanted / away - 1) * 0.6;
    body.vy += body.y * (wanted / away - 1) * 0.6;
  }
};

/** A force that keeps nodes and their labels off each other. Labels are wide and flat, so circles would waste the screen. */
export const apart = (bodies: readonly Body[]) => () => {
  for (const [at, a] of bodies.entries()) {
    for (const b of bodies.slice(at + 1)) {
      const [dx, dy] = [b.x + b.vx - a.x - a.vx, b.y + b.vy - a.y - a.vy];
      const across = a.reach + b.reach + GAP - Math.abs(dx);
      const down = a.radius + b.radius + LABEL_HEIGHT + GAP - Math.abs(dy);
      if (across <= 0 || down <= 0) continue;
      const axis = across < down ? 'vx' : 'vy';
      const push = (Math.min(across, down) * (Math.sign(axis === 'vx' ? dx : dy) || 1)) / 2;
      a[axis] -= push;
      b[axis] += push;
    }
  }
};

export function boundsOf(bodies: readonly Body[]) {
  const [left, right] = [Math.min(...bodies.map((b) => b.x - b.reach)), Math.max(...bodies.map((b) => b.x + b.reach))];
  const [top, bottom] = [
    Math.min(...bodies.map((b) => b.y - b.radius)),
    Math.max(...bodies.map((b) => b.y + b.radius + LABEL_HEIGHT)),
  ];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}
