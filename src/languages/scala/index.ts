import { java } from '../java/index.ts';
import type { Language } from '../language.ts';
import { library } from './library.ts';
import { parseScala } from './syntax.ts';

export const scala: Language = {
  ...java,
  id: 'scala',
  family: 'java',
  dialects: [{ extensions: ['scala'], grammar: 'scala', queries: ['scala/facts.scm'], parse: parseScala }],
  isPublic: () => true,
  keywordArguments: true,
  callsWithoutParentheses: true,
  library,
};
