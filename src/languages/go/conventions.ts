import { type Conventions, launches } from '../conventions.ts';

export const conventions: Conventions = {
  calls: { convertsLiterals: true },
  importsFolders: true,
  splitTypes: true,
  manifest: /go\.mod/,
  lockfile: /go\.(?:work\.)?sum/,
  build: /go\.work/,
  tool: /\.?golangci\.\w+|\.goreleaser\.\w+/,
  unnamedInterfaces: 'resolved',
  // A package is loaded as one, and its tests are compiled together.
  audienceOf: (_path, role) => ({ within: 'folder', onlyTests: role !== undefined }),
  signs: [launches(/os\/exec/, 'call_expression', 'function', /exec\.Command(?:Context)?/)],
};
