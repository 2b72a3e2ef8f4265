import type { Graph } from '../../model/graph.ts';
import type { Changed, GraphAnswer, RankedFile, Risk, RiskSignal } from '../../model/impact.ts';
import type { Change } from '../change/change.ts';
import type { Exposure } from './fault-chance.ts';

export interface RiskEvidence extends Pick<
  GraphAnswer,
  'changed' | 'breaks' | 'untested' | 'unseen' | 'dependencies' | 'downstream'
> {
  graph: Graph;
  change: Change;
  exposure: Exposure;
  /** The ids of the changed symbols that now refuse a call which they took before. */
  stricter: readonly string[];
  /** The changed paths that the team calls sensitive. */
  sensitive: readonly string[];
  /** The ranked files and companions that are not broken. */
  missing: readonly RankedFile[];
  /** A sentence for each blind spot that touches this change. */
  blind: readonly string[];
}

export type Signal = RiskSignal & { level: Risk['level'] };

export const some = (items: readonly string[]): string =>
  items.slice(0, 3).join(', ') + (items.length > 3 ? ` and ${items.length - 3} more` : '');

/** One elevated signal about all of `items`, if there are any. */
export const about = (kind: Signal['kind'], items: readonly string[], say: (list: string) => string): Signal[] =>
  items.length > 0 ? [{ kind, level: 'elevated', reason: say(some(items)) }] : [];

/** The changes that can alter what existing production code does. */
export const alterations = ({ graph, changed }: RiskEvidence): Changed[] =>
  changed.filter(({ path, kind }) => kind !== 'comment' && kind !== 'added' && !graph.file(path)?.test);
