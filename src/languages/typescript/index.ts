import { javascript, SHARED_QUERIES } from '../javascript/index.ts';
import type { Language } from '../language.ts';
import { separateSignatures } from './separate-signatures.ts';

export const TYPESCRIPT_QUERIES = ['typescript/facts.scm', ...SHARED_QUERIES];

export const typescript: Language = {
  ...javascript,
  id: 'typescript',
  family: 'javascript',
  dialects: [
    {
      extensions: ['ts', 'mts', 'cts'],
      grammar: 'typescript',
      queries: ['typescript/angle-casts.scm', ...TYPESCRIPT_QUERIES],
      prepare: separateSignatures,
    },
    {
      extensions: ['tsx'],
      grammar: 'tsx',
      queries: ['javascript/jsx.scm', ...TYPESCRIPT_QUERIES],
      prepare: separateSignatures,
    },
  ],
  fieldsByAssignment: false,
};
