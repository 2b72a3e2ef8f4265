import { audienceOfSetUp, type Conventions } from '../conventions.ts';
import { launches, nodes } from '../sign-rule.ts';

export const conventions: Conventions = {
  calls: { tolerates: ['surplus'] },
  forwarders: ['__call', '__get'],
  manifest: /composer\.json/,
  runner: /phpunit\.xml(?:\.dist)?/,
  tool: /\.?(?:phpstan|psalm|php-cs-fixer)[\w-]*(?:\.(?:dist|neon|xml))*/,
  makesByName: true,
  audienceOf: audienceOfSetUp,
  signs: [
    launches(/open|shell_exec/, 'function_call_expression', 'function', /popen|proc_open|shell_exec/),
    {
      kind: 'lookup',
      hint: /->[${]|::\$\w+\(|call_user_func/,
      query: `(member_call_expression name: [(variable_name) (binary_expression) (encapsed_string)]) @it ${nodes('function_call_expression', /^call_user_func/)}`,
    },
  ],
};
