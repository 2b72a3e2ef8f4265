import type { CallRules } from '../call-rules.ts';

/** Where a compiler checks each call. */
export const checkedCalls: CallRules = {
  promises: 'eager',
  shortOverrides: true,
  query: `
    (await_expression (_) @awaited)
    (member_expression object: (_) @awaited property: (_) @_p (#any-of? @_p "then" "catch" "finally"))
    (for_in_statement "await" right: (_) @awaited)
    (expression_statement (call_expression) @dropped)
    (variable_declarator name: (identifier) @name value: (_) @held)
    [
      (member_expression object: (_) @consumed !optional_chain)
      (subscript_expression object: (_) @consumed !optional_chain)
      (call_expression function: (_) @consumed)
      (binary_expression left: (_) @consumed operator: ["+" "-" "*" "/" "%" "<" ">" "<=" ">="])
      (binary_expression operator: ["+" "-" "*" "/" "%" "<" ">" "<=" ">="] right: (_) @consumed)
      (for_in_statement "of" right: (_) @consumed)
      (variable_declarator name: [(object_pattern) (array_pattern)] value: (_) @consumed)
      (template_substitution (_) @consumed)
    ]
    [
      (if_statement condition: (_ (_) @tested))
      (ternary_expression condition: (_) @tested)
      (unary_expression operator: ["!" "typeof"] argument: (_) @tested)
      (binary_expression left: (_) @tested operator: ["&&" "||" "??" "==" "!=" "===" "!==" "instanceof"])
      (binary_expression operator: ["&&" "==" "!=" "===" "!=="] right: (_) @tested)
      (member_expression object: (_) @tested optional_chain: (_))
      (call_expression function: (_) @tested "?.")
      (assignment_expression left: (_) @tested)
      (augmented_assignment_expression left: (_) @tested operator: ["??=" "||="])
    ]
    [
      (jsx_opening_element name: (_) @tag (jsx_attribute . (property_identifier) @key)*)
      (jsx_self_closing_element name: (_) @tag (jsx_attribute . (property_identifier) @key)*)
    ]`,
};

export const uncheckedCalls: CallRules = { ...checkedCalls, tolerates: ['surplus', 'missing'] };
