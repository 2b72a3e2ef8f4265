import type { ViewNode } from '../../../src/client/client.ts';

/** The colours of nodes. graph.css gives each its value, for the canvas and the list alike. */
export const TONES = ['d0', 'd1', 'd2', 'd3', 'd4', 'history', 'test', 'outside', 'package', 'file', 'symbol'] as const;
export type Tone = (typeof TONES)[number];

/** Nodes at this distance and beyond share a colour and a ring. */
export const FARTHEST = 4;

export const toneAt = (distance: number): Tone => TONES[Math.min(distance, FARTHEST)] ?? 'd4';

export function toneOf({ distance, commits, outside, test, kind }: Omit<ViewNode, 'lines'>): Tone {
  if (distance !== undefined) return toneAt(distance);
  if (commits !== undefined) return 'history';
  if (outside) return 'outside';
  return test ? 'test' : kind;
}
