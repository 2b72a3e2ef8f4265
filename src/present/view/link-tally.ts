import { CONFIDENCES, type Confidence } from '../../model/graph.ts';
import type { ViewLink } from './shapes.ts';

export const doubtOf = ({ confidence = 'exact' }: { confidence?: Confidence }) => CONFIDENCES.indexOf(confidence);

/** Sums uses into one link for each pair of nodes. */
export function linkTally() {
  const links = new Map<string, ViewLink & { confidence: Confidence }>();
  return {
    add(from: string | undefined, to: string | undefined, weight = 1, confidence: Confidence = 'exact'): void {
      if (from === undefined || to === undefined || from === to) return;
      const key = `${from}\0${to}`;
      const link = links.get(key) ?? { from, to, kind: 'uses', weight: 0, confidence };
      link.weight += weight;
      if (doubtOf({ confidence }) < doubtOf(link)) link.confidence = confidence;
      links.set(key, link);
    },
    all: (): ViewLink[] => [...links.values()],
  };
}
