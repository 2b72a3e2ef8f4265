import { c } from '../c/index.ts';
import { parserFor } from '../c/syntax.ts';
import type { Language } from '../language.ts';
import { library } from './library.ts';

const parse = parserFor(true);

export const cpp: Language = {
  ...c,
  id: 'cpp',
  family: 'c',
  dialects: [
    {
      extensions: ['cpp', 'cc', 'cxx', 'c++'],
      grammar: 'cpp',
      queries: ['cpp/facts.scm', 'c/source.scm', 'c/facts.scm'],
      parse,
    },
    {
      extensions: ['h', 'hpp', 'hh', 'hxx', 'h++', 'inl', 'ipp', 'tpp', 'tcc'],
      grammar: 'cpp',
      queries: ['cpp/header.scm', 'cpp/facts.scm', 'c/facts.scm'],
      parse,
    },
  ],
  members: 'signature',
  receiver: 'implicit',
  library,
};
