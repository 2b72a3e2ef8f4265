; For C and C++. The tree is reshaped first (syntax.ts): a declaration has one `name`, `type` and `value` or `parameters`,
; and what the preprocessor reads is loose code in a `preproc_arg`.

(preproc_include path: (_) @source) @import.file @inert
[(preproc_def name: (_) @name value: (_) @body) (preproc_function_def name: (_) @name value: (_) @body)] @define.macro
(preproc_params [(identifier) @name "..." @flag.rest] @define.parameter)
(preproc_arg (identifier) @quiet)
(preproc_arg (identifier) @inner (#eq? @inner "__VA_ARGS__")) @expr.spread
(preproc_arg . (_) @inner .) @expr.same
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @ignore

; Functions. One that a macro begins has that macro as its `path` and its full name as its `label`, and
; cannot be called by its name.

((function_definition name: (_) @name path: (_)) @define.function @flag.private @flag.unbound (#set! key "<generated>"))
(function_definition type: (_)? @type name: (_) @name) @define.function
(function_definition !body) @flag.declaration
(function_definition parameters: (_ (parameter_declaration type: (_)? @type name: (_)? @name) @define.parameter))
(return_statement . (_) @return)
([
  (translation_unit (_ (storage_class_specifier) @_s) @flag.private)
  (declaration_list (_ (storage_class_specifier) @_s) @flag.private)
] (#eq? @_s "static"))

; Types

[(struct_specifier name: (_) @name body: (_)) (union_specifier name: (_) @name body: (_))] @define.class
[(struct_specifier !name body: (_)) (union_specifier !name body: (_))] @define.class @flag.local
(enum_specifier name: (_) @name body: (_)) @define.enum
(enumerator name: (_) @name value: (_)? @value) @define.variable @flag.hoisted
(field_declaration type: (_)? @type name: (_) @name) @define.field
(type_definition type: (_) @type name: (_) @name) @define.type
; A pointer to a function says nothing of what it holds.
(type_definition !type declarator: (_) @type name: (_) @name) @define.type
[(struct_specifier name: (_) @inner !body) (union_specifier name: (_) @inner !body) (enum_specifier name: (_) @inner !body)] @expr.same
(type_descriptor type: (_) @inner @annotation) @expr.same
(abstract_array_declarator type: (_) @inner) @expr.list
(type_identifier) @annotation
((type_identifier) @expr.name (#set! space "type"))
([(primitive_type) (sized_type_specifier)] @expr.literal (#match? @expr.literal "float|double") (#set! type "double"))
((primitive_type) @expr.literal (#eq? @expr.literal "bool") (#set! type "bool"))
((primitive_type) @expr.literal (#eq? @expr.literal "char") (#set! type "char"))
((primitive_type) @expr.unknown (#eq? @expr.unknown "void"))
([(primitive_type) (sized_type_specifier)] @expr.literal (#set! type "int"))

; Variables

[(compound_statement) (for_statement) (if_statement) (while_statement) (switch_statement)] @scope
[(translation_unit (declaration) @flag.hoisted) (declaration_list (declaration) @flag.hoisted)]
(declaration (storage_class_specifier) @_s (#eq? @_s "extern") !value) @flag.declaration
(compound_statement (declaration (storage_class_specifier) @_s (#eq? @_s "extern") name: (_) @defined))
(declaration type: (_)? @type name: (_) @name value: (_)? @value) @define.variable
(parameter_declaration name: (_) @claimed)
(assignment_expression left: (identifier) @name right: [(identifier) (pointer_expression)] @value) @assign

; Expressions

(call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
(field_expression argument: (_) @object field: (_) @name) @expr.member
([
  (declaration type: (_) @object value: (initializer_list (initializer_pair . (field_designator (_) @name) @use.reads)))
  (compound_literal_expression type: (_) @object value: (_ (initializer_pair . (field_designator (_) @name) @use.reads)))
] (#set! quiet))
(offsetof_expression type: (_) @object member: (_) @name) @use.reads
[(cast_expression type: (_) @type) (compound_literal_expression type: (_) @type)] @expr.cast
(initializer_list (_)* @inner) @expr.list
[
  (parenthesized_expression (_) @inner .)
  (pointer_expression argument: (_) @inner)
  (conditional_expression consequence: (_) @inner alternative: (_) @inner)
  (assignment_expression right: (_) @inner)
  (update_expression argument: (_) @inner)
  (comma_expression right: (_) @inner)
  (binary_expression left: (_) @inner operator: ["+" "-" "*" "/"])
] @expr.same
(identifier) @expr.name
(null) @expr.nothing
([(string_literal) (concatenated_string) (char_literal)] @expr.literal (#set! type "char"))
([(true) (false)] @expr.literal (#set! type "bool"))
((number_literal) @expr.literal (#match? @expr.literal "\\.") (#set! type "double"))
([(number_literal) (sizeof_expression)] @expr.literal (#set! type "int"))

; Tests

(function_definition path: (_) @_m (#match? @_m "TEST|SCENARIO") label: (_) @name) @test
(function_definition name: (_) @name (#match? @name "^test_?[A-Za-z]") !path body: (_)) @test
(function_definition name: (_) @_n (#match? @_n "^([sS]etUp|[tT]earDown)(Test(Suite|Case))?$")) @flag.setup
