import type { CallRules } from '../call-rules.ts';

export const calls: CallRules = {
  promises: 'eager',
  convertsLiterals: true,
  query: `
    (await_expression (_) @awaited)
    (member_access_expression
      expression: (_) @awaited
      name: (_) @_n (#any-of? @_n "Result" "Wait" "GetAwaiter" "ConfigureAwait" "ContinueWith" "AsTask"))
    (expression_statement (invocation_expression) @dropped)
    (variable_declarator name: (_) @name (invocation_expression) @held)
    [
      (member_access_expression expression: (_) @consumed)
      (element_access_expression expression: (_) @consumed)
      (binary_expression (_) @consumed)
      (if_statement condition: (_) @consumed)
      (foreach_statement right: (_) @consumed)
    ]`,
};
