import { asOperand, type Runner, SCRIPT } from './runner.ts';

export const vitest: Runner = {
  name: 'vitest',
  programs: ['vitest'],
  command: ['npx', 'vitest', 'run'],
  files: SCRIPT,
  operands: (paths) => paths.map(asOperand),
};
