import { audienceOfSetUp, type Conventions, launches } from '../conventions.ts';

export const conventions: Conventions = {
  calls: { tolerates: ['surplus'] },
  forwarders: ['__call', '__get'],
  manifest: /composer\.json/,
  runner: /phpunit\.xml(?:\.dist)?/,
  tool: /\.?(?:phpstan|psalm|php-cs-fixer)[\w-]*(?:\.(?:dist|neon|xml))*/,
  makesByName: true,
  audienceOf: audienceOfSetUp,
  signs: [launches(/open|shell_exec/, 'function_call_expression', 'function', /popen|proc_open|shell_exec/)],
};
