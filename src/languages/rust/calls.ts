import type { CallRules } from '../call-rules.ts';

export const calls: CallRules = {
  promises: 'lazy',
  query: `
    (await_expression (_) @awaited)
    (expression_statement (call_expression) @dropped)
    (let_declaration pattern: (identifier) @name value: (_) @held)
    [(try_expression (_) @consumed) (binary_expression (_) @consumed) (if_expression condition: (_) @consumed)]`,
  // A private item is seen in its module and in those inside it.
  seesUnexported: (user, home) => user.startsWith(home.replace(/(?:(?<=^|\/)(?:mod|lib|main))?\.rs$/, '')),
};
