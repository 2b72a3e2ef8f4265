import { printTable } from './measure.js';

/** The most that we may take of codegraph's time. */
const BESIDE_CODEGRAPH = [
  [/^first index/, 0.5],
  [/^update/, 0.2],
  [/^query, (tests|impact)/, 1],
];
const GOALS_OF = {
  peers: (rows) =>
    rows.flatMap(({ repo, work, tool, 'wall ratio': ratio }) => {
      const limit = BESIDE_CODEGRAPH.find(([pattern]) => pattern.test(work))?.[1];
      return tool === 'codegraph' && limit
        ? { goal: `${repo}: ${work}, over codegraph's`, figure: Number(ratio), limit }
        : [];
    }),
  edits: (rows) =>
    rows.map(({ repo, work, ratio }) => ({
      goal: `${repo}: first answer over a warm one, ${work}`,
      figure: ratio,
      limit: 3,
    })),
};

/** One table of every figure that has a goal. A part gives its own as `goals`, each a name, a figure and its limit. */
export function printGoals(figures) {
  const goals = Object.entries(figures).flatMap(([part, found]) => found.goals ?? GOALS_OF[part]?.(found) ?? []);
  const rows = goals.map((row) => ({ ...row, met: row.figure <= row.limit ? 'yes' : 'NO' }));
  return rows.length > 0 ? printTable('Goals', rows) : [];
}
