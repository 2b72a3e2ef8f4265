import type { SimulationNodeDatum } from 'd3-force';
import type { ViewLink, ViewNode } from '../../../src/client/client.ts';

// Distances are in pixels at zoom 1, where every label fits.

export interface Body extends Omit<ViewNode, 'lines'>, Pick<SimulationNodeDatum, 'index'> {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  /** Its name, and under that the class or folder that tells it from its namesakes. */
  lines: string[];
  /** Half the width that it takes with its label. */
  reach: number;
  /** How far its label ends below its centre. */
  drop: number;
}

export interface Tie extends ViewLink {
  source: Body;
  target: Body;
}

export const LINE_HEIGHT = 13;
export const GAP = 8;
const LONGEST_LINE = 26;
const CHARACTER_WIDTH = 6.4;

const shortened = (line: string) =>
  line.length > LONGEST_LINE ? `${line.slice(0, 12)}…${line.slice(13 - LONGEST_LINE)}` : line;

function linesOf({ id, kind, label }: ViewNode): string[] {
  const isMember = kind === 'symbol' && id.endsWith(label);
  const cut = label.lastIndexOf(isMember ? '.' : '/', label.length - 2);
  return (cut > 0 ? [label.slice(cut + 1), label.slice(0, cut + Number(!isMember))] : [label]).map(shortened);
}

function radiusOf({ kind, size, members, distance }: ViewNode): number {
  const holds = kind === 'package' ? size : members;
  const radius = holds ? 7 + 1.2 * Math.log2(1 + holds) : 4 + Math.min(7, Math.sqrt(size) / 4);
  return distance === 0 ? Math.max(radius, 13) : radius;
}

export function bodyOf(node: ViewNode): Body {
  const [radius, lines] = [radiusOf(node), linesOf(node)];
  const reach = Math.max(radius, ...lines.map((line) => (line.length * CHARACTER_WIDTH) / 2));
  return { ...node, radius, lines, reach, drop: radius + 5 + lines.length * LINE_HEIGHT, x: 0, y: 0, vx: 0, vy: 0 };
}

/** A force that keeps nodes and their labels off each other. Labels are wide and flat, so circles would waste the screen. */
export const apart = (bodies: readonly Body[]) => () => {
  for (const a of bodies) {
    for (const b of bodies) {
      if (b === a) break;
      const dx = b.x + b.vx - a.x - a.vx;
      const dy = b.y + b.vy - a.y - a.vy;
      const across = a.reach + b.reach + GAP - Math.abs(dx);
      const down = (dy > 0 ? a.drop + b.radius : b.drop + a.radius) + GAP - Math.abs(dy);
      if (across <= 0 || down <= 0) continue;
      const axis = across < down ? 'vx' : 'vy';
      const push = (Math.min(across, down) * (Math.sign(axis === 'vx' ? dx : dy) || 1)) / 2;
      a[axis] -= push;
      b[axis] += push;
    }
  }
};

export type Box = Pick<Body, 'x' | 'y' | 'reach' | 'radius' | 'drop'>;

export function boundsOf(bodies: readonly Box[]) {
  const [left, right] = [Math.min(...bodies.map((b) => b.x - b.reach)), Math.max(...bodies.map((b) => b.x + b.reach))];
  const [top, bottom] = [Math.min(...bodies.map((b) => b.y - b.radius)), Math.max(...bodies.map((b) => b.y + b.drop))];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** The node nearest to a point that is within `slack` of it, or else the one on whose label the point lies. */
export function bodyAt(bodies: readonly Body[], { x, y }: { x: number; y: number }, slack: number): Body | undefined {
  const gap = (body: Body) => Math.hypot(body.x - x, body.y - y) - body.radius;
  const nearest = bodies.toSorted((a, b) => gap(a) - gap(b));
  const isOnLabel = (body: Body) => Math.abs(body.x - x) <= body.reach && y >= body.y && y <= body.y + body.drop;
  return nearest.find((body) => gap(body) <= slack || isOnLabel(body));
}
