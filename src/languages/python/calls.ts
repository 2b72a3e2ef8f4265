import type { CallRules } from '../call-rules.ts';

export const calls: CallRules = {
  promises: 'lazy',
  query: `
    [(await (_) @awaited) (with_statement "async" (with_clause (with_item value: [(call) @awaited (as_pattern . (_) @awaited)])))]
    [(for_statement "async" right: (_) @awaited) (for_in_clause "async" right: (_) @awaited)]
    (expression_statement . (call) @dropped .)
    (assignment left: (identifier) @name right: (_) @held)
    [
      (attribute object: (_) @consumed)
      (subscript value: (_) @consumed)
      (binary_operator (_) @consumed)
      (comparison_operator (_) @consumed)
      (not_operator (_) @consumed)
      (if_statement condition: (_) @consumed)
      (for_statement right: (_) @consumed)
      (assignment left: (pattern_list) right: (_) @consumed)
      (interpolation (_) @consumed)
    ]`,
};
