; What C++ adds to c/facts.scm.

; Namespaces

(namespace_definition !name body: (_ (_) @flag.private))
(namespace_definition "inline" name: (_) @defined)
(namespace_definition name: (_) @name) @define.namespace
(field_declaration_list (using_declaration) @ignore)
((using_declaration ["namespace" "enum"] (_) @path) @import.all @inert (#set! relative))
((using_declaration (_) @path) @import @inert (#not-match? @import "^using\\s+(namespace|enum)\\b") (#set! relative))
((namespace_alias_definition name: (_) @alias (_) @path) @import @inert (#set! relative))

; Classes. A member that is defined outside its class stands alone in a node that has no body.

(linkage_specification (_ scope: (_) @owner) !body) @define.extension @inert
(namespace_definition (_ scope: (_) @owner) !body) @define.extension @inert @flag.namespace
[(class_specifier name: (template_type name: (_) @name) body: (_)) (struct_specifier name: (template_type name: (_) @name) body: (_))] @define.class
(class_specifier name: (_) @name body: (_)) @define.class
(class_specifier !name body: (_)) @define.class @flag.local
[(class_specifier name: (qualified_identifier) @ignore body: (_)) (struct_specifier name: (qualified_identifier) @ignore body: (_))]
(class_specifier name: (_) @inner !body) @expr.same
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
[(alias_declaration name: (_) @name type: (_) @type) (concept_definition name: (_) @name)] @define.type
(friend_declaration [(type_identifier) @quiet (function_definition !body) @ignore])
(field_declaration type: (_)? @type name: (_) @name default_value: (_) @value) @define.field
(field_declaration (storage_class_specifier) !default_value) @flag.declaration
(template_parameter_list
  [
    (type_parameter_declaration (_) @name)
    (variadic_type_parameter_declaration (_) @name)
    (optional_type_parameter_declaration name: (_) @name)
    (parameter_declaration name: (_) @name)
    (optional_parameter_declaration name: (_) @name)
  ] @define.type_parameter)

; Functions. A method is `final` unless it says that it is virtual; it is virtual even so if it overrides one that is.

(function_definition name: (type_identifier) @name) @define.constructor
((function_definition) @flag.final (#not-match? @flag.final "^[^{]*\\b(virtual|override)\\b"))
(function_definition name: (_) @_n (#match? @_n "^(~|operator\\b|(begin|end)$)")) @flag.implicit
((function_definition !body) @is.abstract (#match? @is.abstract "=\\s*0\\s*;?$"))
(lambda_expression declarator: (_ (trailing_return_type (_) @type))?) @define.function
[
  (function_definition
    parameters: (_ (optional_parameter_declaration type: (_)? @type name: (_)? @name default_value: (_) @value) @define.parameter))
  (function_definition parameters: (_ (variadic_parameter_declaration type: (_)? @type name: (_)? @name) @define.parameter @flag.rest))
  (function_definition parameters: (_ "..." @define.parameter @flag.rest))
  (lambda_expression declarator: (_ parameters: (_ (_ type: (_)? @type name: (_)? @name) @define.parameter)))
]
(field_initializer (field_identifier) @name @expr.member @quiet)
(field_initializer . [(type_identifier) (qualified_identifier)] @callee [(argument_list) (initializer_list)] @arguments) @expr.new
(field_initializer . (template_method name: (_) @expr.name) [(argument_list) (initializer_list)])

; Variables

[(for_range_loop) (catch_clause)] @scope
((for_range_loop type: (_)? @type name: (_) @name right: (_) @value) @define.variable (#set! each))
(catch_clause parameters: (_ (parameter_declaration type: (_) @type name: (_) @name) @define.variable))
(lambda_capture_initializer left: (_) @name right: (_) @value) @define.variable
(structured_binding_declarator) @pattern.list

; Expressions. `->` and `*` look into smart pointers and iterators; a plain pointer stands for what it points to.

(call_expression
  function: (template_function name: (_) @_f (#match? @_f "^(static|dynamic|const|reinterpret)_cast$") arguments: (_ (_) @type))) @expr.cast
(call_expression
  function: (template_function name: (_) @_f (#match? @_f "\\bmake_(unique|shared)$") arguments: (_ . (_) @callee))
  arguments: (_) @arguments) @expr.new
(new_expression type: (_) @callee arguments: (_) @arguments) @expr.new
(new_expression type: (_) @callee) @expr.new
(compound_literal_expression type: [(type_identifier) (qualified_identifier) (template_type)] @callee value: (_) @arguments) @expr.new
(field_expression argument: (_) @object field: (template_method name: (_) @name)) @expr.member
(field_expression field: (qualified_identifier) @inner) @expr.same
((pointer_expression operator: "*" argument: (_) @inner) @expr.through (#set! through "operator*"))
((extension_expression argument: (_) @inner) @expr.through (#set! through "operator->"))
(subscript_expression argument: (_) @object indices: (_ (_)* @inner)) @expr.index
((namespace_identifier) @expr.root (#eq? @expr.root ""))
((namespace_identifier) @expr.name (#set! space "type"))
(qualified_identifier scope: (_) @object name: (_) @name) @expr.member
(qualified_identifier name: (type_identifier)) @annotation
([(template_type name: (_) @object arguments: (_ (_)* @inner)) (template_function name: (_) @object arguments: (_ (_)* @inner))]
  @expr.index (#set! generic))
[(dependent_type (_) @inner) (co_await_expression argument: (_) @inner)] @expr.same
; An operator that is a member. A comparison with an address is one of pointers.
([
  (binary_expression left: (_) @object operator: _ @name right: (_) @_r (#not-match? @_r "^(&|(nullptr|NULL|this)$)"))
  (assignment_expression left: (_) @object operator: _ @name (#not-eq? @name "="))
] @use.calls (#not-match? @object "^(&|this$)") (#not-any-of? @name "&&" "||") (#set! spell.name "operator%") (#set! quiet))
((subscript_expression argument: (_) @object) @use.calls (#set! name "operator[]") (#set! quiet))
(decltype (_) @inner) @expr.typeof
(parameter_pack_expansion pattern: (_) @inner) @expr.spread
(this) @expr.this
((raw_string_literal) @expr.literal (#set! type "char"))
