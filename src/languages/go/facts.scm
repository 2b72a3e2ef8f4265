(package_clause (package_identifier) @package @claimed)
(import_declaration) @inert
(import_spec name: (dot) path: (_) @source) @import.all
(import_spec name: (blank_identifier) path: (_) @source) @import.file
(import_spec name: (package_identifier) @alias path: (_) @source) @import
; The package's name is guessed from its path: `yaml` from `gopkg.in/yaml.v3`, `isatty` from `go-isatty`.
((import_spec !name path: (_) @source) @import (#set! binds "(?:^|/)(?:go-)?([^/]+?)(?:[-.]go)?(?:[/.]v[0-9]+)?$"))

; Functions

(function_declaration name: (_) @name result: (_)? @type) @define.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name
  result: (_)? @type) @define.function
(method_elem name: (_) @name result: (_)? @type) @define.function @is.abstract
[(func_literal result: (_)? @type) (function_type result: (_)? @type)] @define.function
(source_file (function_declaration name: (_) @name (#eq? @name "init"))) @use.calls
; The standard library calls these through interfaces of its own.
(method_declaration
  name: (_) @_n
  (#match? @_n "^(String|GoString|Format|Error|Unwrap|Is|As|(Unm|M)arshal\\w+|ServeHTTP|RoundTrip|Len|Less|Swap|Push|Pop|Read(At|From)?|Write(To|Header|String)?|Header|Close|Seek|Flush|Hijack|Scan|Value|Done|Err|Deadline|Open)$")
) @flag.implicit

parameters: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.parameter)
parameters: (parameter_list (parameter_declaration !name type: (_) @type) @define.parameter)
(variadic_parameter_declaration name: (_)? @name type: (_) @inner @annotation) @define.parameter @flag.rest @type @expr.list
receiver: (parameter_list (parameter_declaration name: (_)? @name type: (_) @type) @define.variable)
result: (parameter_list (parameter_declaration name: (_) @name type: (_) @type) @define.variable)
result: (parameter_list (parameter_declaration name: (_) @expr.same type: (_) @inner))
result: (parameter_list (parameter_declaration name: (_)+ @inner)+ (#match? @_r "[(,]\\s*\\w+\\s*,")) @_r @expr.tuple
result: (parameter_list . (parameter_declaration type: (_) @inner) .) @expr.same
result: (parameter_list (parameter_declaration type: (_) @inner)+) @expr.tuple
receiver: (parameter_list
  (parameter_declaration
    type: [
      (generic_type (type_arguments (type_elem (type_identifier) @name) @define.type_parameter))
      (pointer_type (generic_type (type_arguments (type_elem (type_identifier) @name) @define.type_parameter)))
    ]))
(type_parameter_declaration name: (_) @name type: (_) @type) @define.type_parameter

; Types. No method of a struct is ever overridden: embedding does not dispatch.

(type_declaration . (_) .) @wrapper
(type_spec name: (_) @name type: (struct_type) @defined @body) @define.class @flag.final
(type_spec name: (_) @name type: (interface_type) @defined @body) @define.interface @flag.structural
(type_spec name: (_) @name type: (_) @type (#not-match? @type "^interface\\b")) @define.class @flag.final
(type_alias name: (_) @name type: (_) @type) @define.type
(struct_type) @define.class @flag.local @flag.final
(interface_type (method_elem)) @define.interface @flag.local
(field_declaration name: (_) @name type: (_) @type) @define.field
(field_declaration
  !name
  type: [(type_identifier) @name (qualified_type name: (_) @name) (generic_type type: (type_identifier) @name)] @type @base
) @define.field
(interface_type (type_elem . (_) @base .))

; Variables

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)] @scope
[(expression_case) (type_case) (default_case) (communication_case)] @scope
(source_file [(var_declaration [(var_spec) @flag.hoisted (var_spec_list (var_spec) @flag.hoisted)]) (const_declaration (const_spec) @flag.hoisted)])
[
  (var_spec . name: (identifier) @name . type: (_)? @type value: (expression_list . (_) @value .))
  (const_spec . name: (identifier) @name . type: (_)? @type value: (expression_list . (_) @value .))
] @define.variable
[(var_spec name: (identifier) @name type: (_)? @type) (const_spec name: (identifier) @name type: (_)? @type)] @define.variable
(short_var_declaration left: (expression_list . (_) @name .) right: (_) @value) @define.variable
(short_var_declaration left: (_) @name right: (_) @value) @define.variable
(receive_statement left: (_) @name ":=" right: (_) @value) @define.variable
((range_clause left: (expression_list . (_) @name) ":=" right: (_) @value) @define.variable (#set! each "key"))
((range_clause left: (expression_list (_) (_) @name) ":=" right: (_) @value) @define.variable (#set! each))
(type_switch_statement alias: (expression_list (identifier) @name) (type_case . type: (_) @type .  (statement_list)) @define.variable @flag.hoisted (#set! repeated))
(type_switch_statement alias: (expression_list (identifier) @name) value: (_) @value) @define.variable
(type_case type: (_) @annotation)
(expression_list) @pattern.list

; Expressions

(call_expression
  function: (identifier) @_f (#any-of? @_f "make" "new")
  arguments: (argument_list . (_) @type)) @expr.cast
(call_expression function: (_) @callee type_arguments: (type_arguments (_)+ @type)? arguments: (_) @arguments) @expr.call
(variadic_argument (_) @inner) @expr.spread
((composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @callee) @expr.new (#set! shapeless) (#set! generic))
(composite_literal type: (_) @type) @expr.cast
; A literal inside another may leave its type out. A key is a field, unless the type turns out to be a container.
(composite_literal body: (_) @expr.same) @inner
(literal_value [(literal_element (literal_value) @expr.each) (keyed_element value: (_ (literal_value) @expr.each))]) @inner
(literal_value (keyed_element key: (_ (literal_value) @expr.key))) @inner
((literal_value (keyed_element key: (literal_element (identifier) @name @claimed) @use.reads)) @object (#set! key))
[(type_assertion_expression type: (_) @type) (type_conversion_expression type: (_) @type)] @expr.cast
(selector_expression operand: (_) @object field: (_) @name) @expr.member
(qualified_type package: (_) @object name: (_) @name) @expr.member
(index_expression operand: (_) @object index: (_) @inner) @expr.index
((generic_type type: (_) @object type_arguments: (type_arguments (_)+ @inner) @annotation) @expr.index (#set! generic))
(unary_expression operator: "<-" operand: (_) @inner) @expr.each
(expression_list . (_) @inner .) @expr.same
(expression_list (_)+ @inner) @expr.tuple
[
  (parenthesized_expression (_) @inner)
  (unary_expression operand: (_) @inner)
  (binary_expression left: (_) @inner)
  (slice_expression operand: (_) @inner)
  (pointer_type (_) @inner)
  (parenthesized_type (_) @inner)
  (type_elem (_)+ @inner)
  (type_constraint (_)+ @inner)
] @expr.same
[
  (slice_type element: (_) @inner)
  (array_type element: (_) @inner)
  (implicit_length_array_type element: (_) @inner)
  (channel_type value: (_) @inner)
] @expr.list
(map_type key: (_) @key value: (_) @inner) @expr.map
[(identifier) (package_identifier) (type_identifier)] @expr.name
(nil) @expr.nothing
([(interpreted_string_literal) (raw_string_literal)] @expr.literal (#set! type "string"))
([(int_literal) (float_literal) (rune_literal) (true) (false) (iota)] @expr.literal (#set! type "int"))

; Tests

(function_declaration name: (_) @name (#match? @name "^(Test(?!Main$)|Benchmark|Example|Fuzz)([^a-z]|$)")) @test
(function_declaration name: (_) @_n (#eq? @_n "TestMain")) @flag.setup
(method_declaration name: (_) @_n (#match? @_n "^(Setup|TearDown)(Test|Suite)$")) @flag.setup
