import type { Conventions } from '../conventions.ts';
import { launches } from '../sign-rule.ts';

export const conventions: Conventions = {
  calls: { convertsLiterals: true },
  pastesImports: true,
  splitTypes: true,
  build: /CMakeLists\.txt|[^/]*\.cmake|meson\.build|configure\.ac/,
  tool: /\.clang-(?:format|tidy)/,
  signs: [launches(/popen/, 'call_expression', 'function', /popen/)],
};
