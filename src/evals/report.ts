import { sure } from '../model/sure.ts';
import { DROP_REASONS, type Suite } from './case.ts';
import type { Calibration, Score } from './score.ts';

export interface Row extends Score {
  method: string;
  budget: number;
  minProbability: number;
}

export interface AgentReport {
  /** Absent: the deterministic planner ran, since no key is set. */
  model?: string;
  /** Cases in which the agent failed, and the graph's answer stood in. */
  fallbacks: number;
  /** These are means over the cases. */
  turns: number;
  inputTokens: number;
  outputTokens: number;
  latencyMs: number;
  graphLatencyMs: number;
}

export interface Report {
  commit: string;
  leaveOneOut: boolean;
  cases: number;
  dropped: Suite['dropped'];
  rows: Row[];
  /** Of the ranker's probabilities, by method. */
  calibration: Record<string, Calibration>;
  agent?: AgentReport;
}

export function table(rows: string[][]): string[] {
  const widths = sure(rows[0]).map((_, column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
  return rows.map((cells) =>
    cells
      .map((cell, column) => (column === 0 ? cell.padEnd(sure(widths[0])) : cell.padStart(sure(widths[column]))))
      .join('  '),
  );
}

function agentLines({ model, fallbacks, turns, inputTokens, outputTokens, latencyMs, graphLatencyMs }: AgentReport) {
  return [
    '',
    `Agent: ${model ?? 'the deterministic planner (set ANTHROPIC_API_KEY to score Claude)'}.`,
    `A case took ${turns} turns, ${inputTokens} input and ${outputTokens} output tokens, and ${latencyMs} ms (the graph alone: ${graphLatencyMs} ms).`,
    ...(fallbacks > 0
      ? [`In ${fallbacks} cases the agent failed, and the graph's answer was scored in its place.`]
      : []),
  ];
}

export function renderReport({ commit, leaveOneOut, cases, dropped, rows, calibration, agent }: Report): string {
  const sight = leaveOneOut ? 'each sees all history but its own commit' : 'each sees only the past';
  const counts = new Map(Object.entries(dropped));
  const drops = Object.entries(DROP_REASONS).flatMap(([reason, text]) =>
    counts.get(reason) ? [`  ${counts.get(reason)} ${text}`] : [],
  );
  const errors = Object.entries(calibration).map(([method, { error }]) => `${method} ${error.toFixed(3)}`);
  return [
    `${cases} ${cases === 1 ? 'case' : 'cases'} up to commit ${commit.slice(0, 8)}; ${sight}.`,
    ...(drops.length > 0 ? ['Commits left out:', ...drops] : []),
    '',
    ...table([
      ['method', 'budget', 'cut-off', 'recall', 'precision', 'hit rate', 'files'],
      ...rows.map((row) => [
        row.method,
        String(row.budget),
        row.minProbability > 0 ? String(row.minProbability) : '-',
        ...[row.recall, row.precision, row.hitRate, row.meanFiles].map((value) => value.toFixed(1)),
      ]),
    ]),
    '',
    'Each method is given one file of a commit, and must name its other source files. Rates are in percent.',
    ...(leaveOneOut
      ? []
      : ["ranker+diff also gets that file's diff and the title; companions then names the files that are not source."]),
    `Calibration error: ${errors.join(', ')}.`,
    ...(agent ? agentLines(agent) : []),
  ].join('\n');
}
