; What JavaScript and TypeScript share. Their own queries come first, and so win.

; Imports and exports

(import_statement source: (_) @source) @import.file @inert
((import_statement (import_clause (identifier) @alias @import) source: (_) @source) (#set! name "default"))
(import_statement (import_clause (namespace_import (_) @alias) @import) source: (_) @source)
(import_statement
  (import_clause (named_imports (import_specifier name: _ @name alias: (_)? @alias) @import))
  source: (_) @source)
(export_statement "*" source: (_) @source) @import.all @flag.exported @flag.unbound @inert
(export_statement (namespace_export (_) @alias) @import @flag.exported @flag.unbound source: (_) @source) @inert
(export_statement
  (export_clause (export_specifier name: _ @name alias: _? @alias) @import @flag.exported @flag.unbound)
  source: (_) @source) @inert
(export_statement
  (export_clause
    [
      (export_specifier name: (_) @value @claimed @offered alias: _ @name)
      (export_specifier name: (_) @value @name @claimed @offered !alias)
    ] @define.alias @flag.exported @flag.unbound)
  !source) @inert

(export_statement declaration: (_)) @wrapper @flag.exported
(export_statement value: (_)) @wrapper @flag.exported
((export_statement "default" declaration: (_ name: (_) @value)) @define.alias (#set! name "default"))
((export_statement value: (identifier) @value @claimed @offered) @define.alias @inert (#set! name "default"))
(export_statement value: [(function_expression) (arrow_function) (generator_function)] @define.function (#set! name "default"))
(export_statement value: (class) @define.class (#set! name "default"))
(export_statement value: (object) @define.object (#set! name "default"))
((export_statement
  value: [(call_expression) (new_expression) (member_expression) (array) (string) (number) (await_expression)] @value
) @define.variable (#set! name "default"))

; Functions and classes

[(lexical_declaration) (variable_declaration)] @wrapper
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression) (generator_function)] @define.function) @extent
(variable_declarator name: (identifier) @name value: (class) @define.class) @extent
(variable_declarator name: (identifier) @name value: (object . (_)) @define.object) @extent
[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @define.function
[(function_expression name: (_)? @name) (generator_function name: (_)? @name)] @define.function @flag.expression
(arrow_function) @define.function
(arrow_function parameter: (identifier) @name @define.parameter)
(arrow_function body: (_) @return (#not-match? @return "^\\{"))
(return_statement (_) @return)
(yield_expression (_) @yield)

[
  (function_declaration "async")
  (function_expression "async")
  (arrow_function "async")
  (method_definition "async")
] @is.promise

(class_declaration name: (_) @name) @define.class
(class name: (_)? @name) @define.class @flag.expression
(decorator (_) @as.decorates)
(method_definition name: (_) @name (#eq? @name "constructor")) @define.constructor
(method_definition ["get" "set"] name: [(property_identifier) (private_property_identifier) (string)] @name) @define.property
(method_definition name: (computed_property_name (member_expression property: (_) @name))) @define.function @flag.implicit
(method_definition name: (computed_property_name (identifier) @name)) @define.function @flag.implicit
(method_definition name: [(property_identifier) (private_property_identifier) (string) (number)]? @name) @define.function
(method_definition name: (_) @_n (#any-of? @_n "toString" "valueOf" "toJSON" "then" "next" "handleEvent")) @flag.implicit

; Objects. The members of one with no name are symbols only if it is returned or exported.

(object) @define.object
[(return_statement (object) @flag.exported) (arrow_function body: (parenthesized_expression (object) @flag.exported))]
(pair
  key: [(property_identifier) (string)] @name
  value: [(arrow_function) (function_expression) (generator_function)] @define.function) @extent
(pair key: [(property_identifier) (string)] @name value: (object) @define.object) @extent
(pair key: [(property_identifier) (string)] @name value: (identifier) @value) @define.alias
(pair key: [(property_identifier) (string)] @name value: (_) @value) @define.field
(shorthand_property_identifier) @name @value @define.alias @expr.name
(object (spread_element (identifier) @base @as.reads))
(object (spread_element (call_expression function: (_) @_f (#eq? @_f "require")) @base))

; Variables

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope @branch
(variable_declaration
  (variable_declarator name: (_) @name value: (_)? @value) @define.variable
  (#set! scope "function"))
(variable_declarator name: (_) @name value: (_)? @value) @define.variable
((for_in_statement kind: _ left: (_) @name "of" right: (_) @value) @define.variable (#set! each))
(for_in_statement kind: _ left: (_) @name "in") @define.variable
(catch_clause parameter: (_) @name) @define.variable
(assignment_expression left: [(identifier) (member_expression)] @name right: (_) @value) @assign
(augmented_assignment_expression
  left: [(identifier) (member_expression)] @name
  operator: ["??=" "||="]
  right: (_) @value @inner) @assign @expr.same
(binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type) @assign
[
  (if_statement
    condition: (_ (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type))
    consequence: (_) @holds
    alternative: (_)? @fails)
  (ternary_expression
    condition: (binary_expression left: (identifier) @name operator: "instanceof" right: (_) @type)
    consequence: (_) @holds
    alternative: (_) @fails)
]
(binary_expression operator: "instanceof" right: [(identifier) (member_expression)] @annotation)
(call_expression
  function: (member_expression object: [(identifier) (member_expression)] @name property: (_) @_f (#any-of? @_f "push" "unshift" "add"))
  arguments: (arguments . [(identifier) (new_expression) (call_expression)] @value .)
  (#set! into "list")) @assign
(call_expression
  function: (member_expression object: [(identifier) (member_expression)] @name property: (_) @_f (#eq? @_f "set"))
  arguments: (arguments . (_) . [(identifier) (new_expression)] @value .)
  (#set! into "map")) @assign

(array_pattern) @pattern.list
(array_pattern (rest_pattern) @flag.rest)
(object_pattern) @pattern.same
(pair_pattern key: (_) @key value: (_) @inner) @pattern.field
(shorthand_property_identifier_pattern) @key @pattern.field
[(assignment_pattern left: (_) @inner) (object_assignment_pattern left: (_) @inner) (rest_pattern (_) @inner)] @pattern.same

; Expressions

(call_expression function: (_) @callee arguments: (arguments) @arguments) @expr.call
((call_expression function: (_) @callee) @expr.call (#set! shapeless))
(new_expression constructor: (_) @callee arguments: (_)? @arguments) @expr.new
(spread_element (_) @inner) @expr.spread
(member_expression object: (this) property: (_) @_p (#eq? @_p "constructor")) @expr.self
(member_expression property: (private_property_identifier) @name) @expr.member
(member_expression object: (_) @object property: (_) @name) @expr.member
(subscript_expression object: (_) @object index: (string) @name) @expr.member
(subscript_expression object: (_) @object) @expr.index
(identifier) @expr.name
(this) @expr.this
(super) @expr.super
[
  (parenthesized_expression . (_) @inner)
  (await_expression (_) @inner)
  (assignment_expression right: (_) @inner)
  (ternary_expression consequence: (_) @inner alternative: (_) @inner)
  (binary_expression left: (_) @inner operator: ["??" "||"] right: (_) @inner)
  (binary_expression operator: "&&" right: (_) @inner)
] @expr.same
(array (_)* @inner) @expr.list
[(null) (undefined)] @expr.nothing
([(string) (template_string) (binary_expression)] @expr.literal (#set! type "string"))
([(number) (true) (false) (regex) (unary_expression)] @expr.literal (#set! type "number"))

; Tests

(call_expression
  function: (_) @_f (#match? @_f "^(describe|suite|context|test\\.describe)\\b")
  arguments: (arguments . [(string) (template_string)] @name (_))) @suite
(call_expression
  function: (_) @_f (#match? @_f "^(import\\.meta\\.vitest[?!]?\\.)?(it|specify|(Deno\\.|t\\.)?test(?!\\.describe))\\b(?![^]*\\)\\s*\\.\\w+$)")
  arguments: (arguments . [(string) (template_string)] @name (_))) @test
(call_expression
  function: (member_expression property: (_) @_f (#any-of? @_f "spyOn" "stub" "spy" "method" "replaceProperty"))
  arguments: (arguments . (_) @object . (string) @name @use.patches))
(call_expression
  function: (member_expression) @_f (#match? @_f "^(vi|jest)\\.(mock|doMock)$")
  arguments: (arguments . (string) @source)) @import.file
