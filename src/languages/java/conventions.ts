import { type Conventions, launches } from '../conventions.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  manifest: /pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)/,
  build: /[^/]*\.gradle(?:\.kts)?|gradle\.properties|[^/]*\.versions\.toml/,
  signs: [
    launches(/ProcessBuilder/, 'object_creation_expression', 'type', /ProcessBuilder/),
    launches(/selenium|playwright/, 'method_invocation', 'object', /driver|page/),
  ],
};
