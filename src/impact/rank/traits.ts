import { historyTable } from '../../history/history-table.ts';
import { codeLinesOf, countBranches } from '../change/extent.ts';
import type { Clues } from './clues.ts';

/** What kind of change it is, each from 0 to 1. These shift the weight of a signal for all candidates alike. */
export interface Traits {
  /** How much history the changed files have. */
  history: number;
  diffSize: number;
  /** The share of the changed lines that are added ones. */
  growth: number;
  /** The share of the changed lines that branch or return. Such edits come with tests. */
  logic: number;
  /** The title speaks of upkeep, which comes without them. */
  upkeep: number;
  onlyTests: number;
  several: number;
}

const UPKEEP = /\b(refactor|chore|typo|docs?|style|lint|clean|typ(e|ing)|renam|remov|drop|replac|move|use\b|updat)/i;

export function traitsOf({ snapshot, change, seeds }: Clues): Traits {
  const table = historyTable(snapshot);
  const commits = seeds.reduce((sum, seed) => sum + table.commitsOf(seed).length, 0) / Math.max(1, seeds.length);
  const count = (side: 'added' | 'removed') =>
    change.files.reduce((sum, file) => sum + (file.lines?.[side].length ?? 0), 0);
  const [added, removed] = [count('added'), count('removed')];
  const code = [...codeLinesOf(change.files, 'added'), ...codeLinesOf(change.files, 'removed')];
  return {
    history: commits / (commits + 15),
    diffSize: Math.min(1, Math.log1p(added + removed) / 5),
    growth: (added + 1) / (added + removed + 2),
    logic: countBranches(code) / (code.length + 1),
    upkeep: Number(UPKEEP.test(change.title ?? '')),
    onlyTests: Number(seeds.length > 0 && seeds.every((seed) => snapshot.graph.files[seed]?.test)),
    several: Number(change.files.length > 1),
  };
}
