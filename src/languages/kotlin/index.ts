import { java } from '../java/index.ts';
import type { Language } from '../language.ts';
import { library } from './library.ts';
import { parseKotlin, respell } from './syntax.ts';

export const kotlin: Language = {
  ...java,
  id: 'kotlin',
  family: 'java',
  dialects: [
    { extensions: ['kt'], grammar: 'kotlin', queries: ['kotlin/facts.scm'], prepare: respell, parse: parseKotlin },
  ],
  isPublic: () => true,
  keywordArguments: true,
  accessorFields: false,
  callsWithoutParentheses: true,
  library,
};
