import { java } from '../java/index.ts';
import type { Language } from '../language.ts';
import { library } from './library.ts';
import { parseKotlin } from './syntax.ts';

export const kotlin: Language = {
  ...java,
  id: 'kotlin',
  family: 'java',
  dialects: [{ extensions: ['kt'], grammar: 'kotlin', queries: ['kotlin/facts.scm'], parse: parseKotlin }],
  isPublic: () => true,
  keywordArguments: true,
  extensionMethods: true,
  accessorFields: false,
  callsWithoutParentheses: true,
  callMethod: 'invoke',
  indexMethod: 'get',
  library,
};
