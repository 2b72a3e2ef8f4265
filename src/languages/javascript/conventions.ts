import { audienceOfSetUp, type Conventions } from '../conventions.ts';
import { launches, matching } from '../sign-rule.ts';
import { FRAMEWORKS, NEST_HOOKS } from './frameworks.ts';
import { uncheckedCalls } from './calls.ts';

const BUILT = /["'](?:\.\.?\/)+(?:dist|build|out|lib|cjs|esm)\b/;

export const conventions: Conventions = {
  calls: uncheckedCalls,
  manifest: /package\.json/,
  lockfile: /npm-shrinkwrap\.json/,
  build:
    /pnpm-workspace\.yaml|[jt]sconfig[^/]*\.json|deno\.jsonc?|\.node-version|\.(?:npm|nvm|swc|babel|yarn)rc[^/]*|(?:babel|webpack|rollup|vite|esbuild|tsup|svelte|next|nuxt)\.config\.[^/]*/,
  runner: /\.mocharc[^/]*|\.taprc|(?:vitest|jest|playwright|cypress|karma|ava)\.(?:config|conf|workspace)\.[^/]*/,
  tool: /\.(?:prettier|eslint|stylelint|oxlint|oxfmt|lintstaged|release-it)(?:rc)?(?:\.\w+)?|(?:eslint|oxlint|oxfmt|prettier|stylelint|commitlint|lint-staged|knip)\.config\.\w+|(?:biome|jsr|knip|typedoc)\.jsonc?|tsconfig\.(?:eslint|lint|typedoc|docs)\.json/,
  loadsByImport: true,
  plainObjects: true,
  unnamedInterfaces: 'by name',
  protocols: new RegExp(`^(?:toJSON|valueOf|then|handleEvent|${NEST_HOOKS.source})$`),
  runtime: { module: /(?:^|\/)jsx-(?:dev-)?runtime\.\w+$/, users: /\.[jt]sx$/ },
  audienceOf: (path, role) =>
    role !== 'test' && /(?:^|\/)__mocks__\//.test(path)
      ? { within: 'project', onlyTests: true }
      : audienceOfSetUp(path, role),
  signs: [
    launches(
      /child_process|execa/,
      'call_expression',
      'function',
      /(?:cp\.|child_?[pP]rocess\.)?(?:spawn|exec|execFile|fork|execa)(?:Sync|Async|Node)?/,
    ),
    {
      ...launches(
        /playwright|puppeteer|cy\.|webdriver/,
        'call_expression',
        'function',
        /.*\b(?:page\.goto|cy\.(?:visit|request)|driver\.get)/,
      ),
      key: 'browser',
    },
    {
      kind: 'launch',
      key: 'built',
      hint: BUILT,
      query: `(import_statement source: (_) @_s ${matching('_s', BUILT)}) @it
        (call_expression function: (_) @_f arguments: (_ . (string) @_s) ${matching('_f', /^(?:import|require)$/)} ${matching('_s', BUILT)}) @it`,
    },
    {
      kind: 'lookup',
      hint: /\[[^\]\n]*(?:\$\{|\+)|\]\(/,
      query: `(subscript_expression index: (_) @_i ${matching('_i', /^\x60\w+\$\{|\}\w+\x60$|^["']\w+["']\s*\+|\+\s*["']\w+["']$/)}) @it
 (call_expression function: (subscript_expression index: [(identifier) (member_expression)])) @it`,
    },
    {
      kind: 'program',
      hint: /require\.main|import\.meta\.main/,
      query: `(if_statement condition: (_) @_c consequence: (_) @it ${matching('_c', /^\((?:require\.main ===? module|import\.meta\.main)\)$/)})`,
    },
    {
      kind: 'attaches',
      hint: /^(?!module|exports)\w+(?:\.\w+)+ = /m,
      query: `(program (expression_statement) @it ${matching('it', /^(?!module|exports)\w+(?:\.\w+)+ = /)})`,
    },
    ...FRAMEWORKS,
  ],
};
