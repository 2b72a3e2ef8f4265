import type { Language } from '../language.ts';
import { conventions } from './conventions.ts';
import { crateNamed, locate, parentOf } from './crates.ts';
import { library } from './library.ts';
import { parseRust } from './syntax.ts';

const TEST_FOLDER = /(^|\/)tests\//;
const SUPPORT = /\/(common|support|helpers?|utils?|macros|fixtures?|data|testdata|ui|mod)(\/|\.rs$)/;

export const rust: Language = {
  id: 'rust',
  dialects: [{ extensions: ['rs'], grammar: 'rust', queries: ['rust/facts.scm'], parse: parseRust }],
  testRole(path) {
    const folder = TEST_FOLDER.exec(path);
    if (folder) return SUPPORT.test(path.slice(folder.index)) ? 'support' : 'test';
    // `cargo test` does not run benchmarks.
    if (/(^|\/)benches\//.test(path)) return 'support';
    return /(^|\/|_)tests\.rs$/.test(path) ? 'test' : undefined;
  },
  testSeparator: '::',
  configFiles: /(^|\/)Cargo\.toml$/,
  isPublic: () => false,
  topLevel: 'file',
  members: 'kind',
  receiver: 'written',
  moduleNames: { own: 'self', parent: 'super' },
  library,
  locate,
  implied: (name, from, files) =>
    name === 'super' ? { location: parentOf(from, files), member: true } : { location: crateNamed(name, from, files) },
  conventions,
  packaging: () => import('./packaging.ts'),
};
