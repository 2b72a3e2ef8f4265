import { answerBothWays } from '../change/both-sides.js';

/** The files that a change leaves at odds with a contract, with the index on either side. `!` marks a misfit. */
export async function broken(files, changes) {
  const { before } = await answerBothWays(files, changes);
  const rows = before.breaks.filter(({ contract }) => contract);
  const isMisfit = (path) => rows.some(({ file, misfit }) => file === path && misfit);
  return [...new Set(rows.map(({ file }) => `${isMisfit(file) ? '!' : ''}${file}`))].sort();
}
