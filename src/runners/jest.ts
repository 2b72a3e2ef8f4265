import { asOperand, type Runner, SCRIPT } from './runner.ts';

export const jest: Runner = {
  name: 'jest',
  programs: ['jest'],
  command: ['npx', 'jest'],
  files: SCRIPT,
  // Jest reads a plain argument as a regular expression, which `[id].test.ts` would not match.
  operands: (paths) => ['--runTestsByPath', ...paths.map(asOperand)],
};
