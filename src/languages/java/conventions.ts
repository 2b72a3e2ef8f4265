import type { Conventions } from '../conventions.ts';
import { launches, withField } from '../sign-rule.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  manifest: /pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)/,
  build:
    /[^/]*\.gradle(?:\.kts)?|gradle\.properties|[^/]*\.versions\.toml|(?:gradle|mvn)w(?:\.\w+)?|(?:gradle\/wrapper|\.mvn(?:\/wrapper)?)\/[^/]*/,
  signs: [
    launches(/ProcessBuilder/, 'object_creation_expression', 'type', /ProcessBuilder/),
    launches(/selenium|playwright/, 'method_invocation', 'object', /driver|page/),
    {
      kind: 'lookup',
      hint: /get(?:Declared)?(?:Method|Field)/,
      query: withField('method_invocation', 'name', /get(?:Declared)?(?:Method|Field)s?/),
    },
    { kind: 'lookup', hint: /@MethodSource/ },
    ...FRAMEWORKS,
  ],
};
