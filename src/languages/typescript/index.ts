import { checkedCalls } from '../javascript/calls.ts';
import { javascript, SHARED_QUERIES } from '../javascript/index.ts';
import type { Language } from '../language.ts';
import { forGrammar } from './for-grammar.ts';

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
      prepare: forGrammar,
    },
    {
      extensions: ['tsx'],
      grammar: 'tsx',
      queries: ['javascript/jsx.scm', ...TYPESCRIPT_QUERIES],
      prepare: forGrammar,
    },
  ],
  dynamic: false,
  conventions: { ...javascript.conventions, calls: checkedCalls },
};
