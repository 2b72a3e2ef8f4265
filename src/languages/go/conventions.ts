import type { Conventions } from '../conventions.ts';
import { launches, matching, withField } from '../sign-rule.ts';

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
  embeds: /^[ \t]*\/\/go:embed (.*)/gm,
  signs: [
    launches(/os\/exec/, 'call_expression', 'function', /exec\.Command(?:Context)?/),
    {
      kind: 'lookup',
      hint: /ByName\(/,
      query: withField('call_expression', 'function', /[^]*\.(?:Method|Field)ByName/),
    },
    {
      kind: 'step',
      hint: /godog/,
      query: `(call_expression function: (_) @_f arguments: (_ . (_) @text) ${matching('_f', /\.(?:Step|Given|When|Then)$/)}) @it`,
    },
  ],
};
