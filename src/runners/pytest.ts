import { asOperand, type Runner } from './runner.ts';

export const pytest: Runner = {
  name: 'pytest',
  programs: ['pytest'],
  command: ['pytest'],
  files: /\.py$/,
  operands: (paths) => paths.map(asOperand),
};
