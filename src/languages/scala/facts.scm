; syntax.ts reshapes the tree before this query runs.

[(package_clause name: (_) @name @ignore) (package_object name: (_) @name)] @define.namespace
(import_all (import_path) @path (#set! relative)) @import.all
(import_one (import_path) @path alias: (_)? @alias @claimed (#set! relative)) @import
(export_declaration (_) @flag.exported)
(import_declaration) @inert

; Modifiers and annotations

(template_body (_ (modifiers (access_modifier "private"))) @flag.private)
(class_parameter (modifiers (access_modifier "private"))) @flag.private
; The compiler passes these without their names.
[(function_definition (modifiers "implicit")) (val_definition (modifiers "implicit")) (object_definition (modifiers "implicit")) (given_definition)] @flag.implicit
(function_definition name: (operator_identifier)) @flag.implicit
(function_definition
  name: (_) @_n
  (#match? @_n "^(apply|unapply(Seq)?|update|map|flatMap|foreach|withFilter|toString|equals|hashCode|unary_.*|\\w+_=)$")) @flag.implicit
(trait_definition body: (_ (function_declaration) @flag.declaration))
(annotation name: (_) @as.decorates)

; Types. A class and its companion object are one type.

(class_definition name: (_) @name) @define.class @flag.partial
(object_definition name: (_) @name) @define.class @flag.partial
(trait_definition name: (_) @name) @define.interface @flag.partial
(enum_definition name: (_) @name) @define.enum @flag.partial
(enum_definition name: (_) @type body: (_ (_ [(simple_enum_case name: (_) @name) @define.field (full_enum_case name: (_) @name) @define.class])))
(instance_expression . (_) @type (template_body) @body @define.class)
(given_definition name: (_)? @name return_type: (_) @type body: (with_template_body)) @define.class
(given_definition name: (_) @name return_type: (_) @type) @define.property
(type_definition name: (_) @name type: (_)? @type) @define.type
[
  (type_parameters name: (_) @name @define.type_parameter . bound: (upper_bound type: (_) @type))
  (type_parameters name: (_) @name @define.type_parameter)
  (covariant_type_parameter name: (_) @name) @define.type_parameter
  (contravariant_type_parameter name: (_) @name) @define.type_parameter
]
[
  (class_definition extend: (_ type: (_) @base @flag.mixin))
  (object_definition extend: (_ type: (_) @base @flag.mixin))
  (trait_definition extend: (_ type: (_) @base @flag.mixin))
]
(package_object extend: (_ type: (type_identifier) @path @import.all) (#set! relative))
(extends_clause "extends" @callee @expr.super arguments: (_) @arguments) @expr.call
; A self type lends its members as a base does.
(self_type . (identifier) @name "=>" @value @expr.this) @define.alias
(self_type ":" [(compound_type (_) @base) (type_identifier) @base (generic_type) @base (stable_type_identifier) @base])

; Functions. One without a list of parameters is read like a value.

([
  (class_definition name: (_) @name (class_parameters) @define.constructor)
  (full_enum_case name: (_) @name (class_parameters) @define.constructor)
  (class_definition name: (_) @name body: (_ (function_definition name: (_) @_n @claimed (#eq? @_n "this")) @define.constructor))
] (#set! repeated))
(function_definition name: (_) @name (parameters) return_type: (_)? @type) @define.function
(function_declaration name: (_) @name (parameters) return_type: (_)? @type) @define.function
[(function_definition name: (_) @name return_type: (_)? @type) (function_declaration name: (_) @name return_type: (_)? @type)] @define.property
[(lambda_expression) (colon_argument lambda_start: _)] @define.function
[(function_definition body: (_) @return) (lambda_expression (_) @return .) (return_expression (_) @return)]

(function_type return_type: (_) @type) @define.function
(parameter_types (_) @type @define.parameter)
(function_definition (receiver)) @flag.extends
(receiver name: (_) @name type: (_) @type) @define.parameter @flag.receiver
(extension_group [name: (_) (parameters) (class_parameters) (extends_clause)] @ignore)
[(parameters contextual: (_) @flag.optional) (class_parameters contextual: (_) @flag.optional)]
[(parameter type: (repeated_parameter_type)) (class_parameter type: (repeated_parameter_type))] @flag.rest
[
  (parameter name: (_) @name type: (_) @type default_value: (_)? @value)
  (class_parameter name: (_) @name type: (_) @type default_value: (_)? @value)
  (binding name: (_) @name type: (_)? @type)
] @define.parameter
[(class_definition (class_parameters (_ name: (_) @name type: (_) @type) @define.field)) (full_enum_case (class_parameters (_ name: (_) @name type: (_) @type) @define.field))]
[(trait_definition (class_parameters (_ name: (_) @name type: (_) @type) @define.field)) (enum_definition (class_parameters (_ name: (_) @name type: (_) @type) @define.field))]
[(lambda_expression parameters: (identifier) @name @define.parameter) (colon_argument lambda_start: (identifier) @name @define.parameter)]

; Variables and patterns

[(block) (indented_block) (for_expression) (case_clause)] @scope
[
  (val_definition pattern: (_) @name type: (_)? @type value: (_) @value)
  (var_definition pattern: (_) @name type: (_)? @type value: (_) @value)
  (val_declaration name: (_) @name type: (_) @type)
  (var_declaration name: (_) @name type: (_) @type)
  (enumerator . (_) @name "=" (_) @value)
] @define.variable
(enumerator . (_) @name "<-" (_) @value (#set! each)) @define.variable
(match_expression value: (_) @value body: (_ (case_clause pattern: (identifier) @name @define.variable (#match? @name "^[a-z]"))))
(case_clause pattern: (_) @name @define.variable)
(infix_pattern operator: (_) @expr.unknown)
(tuple_pattern) @pattern.list
(constant_pattern) @expr.unknown
(typed_pattern pattern: (_) @inner type: (_) @type) @pattern.same
(identifiers) @pattern.same
(case_class_pattern type: (_) @object (#set! name "unapply unapplySeq") (#set! quiet)) @use.calls
(case_class_pattern type: (_) @as.references)

; Expressions

(call_expression function: [(identifier) (field_expression)] @object (#set! name "apply") (#set! quiet)) @use.calls
(applied maker: (_) @type @object @claimed (#set! name "apply") (#set! quiet)) @use.calls @expr.cast
(call_expression function: (field_expression value: (_) @object field: (_) @name) @expr.member)
(generic_function function: (field_expression value: (_) @object field: (_) @name) @expr.member)
(call_expression function: (generic_function function: (_) @callee type_arguments: (_ (_) @type .)) arguments: (_) @arguments) @expr.call
(call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
(generic_function function: (_) @_f @ignore (#eq? @_f "classOf") type_arguments: (_ (_) @inner @as.references)) @expr.same
(generic_function function: (_) @callee (#match? @callee "(asInstanceOf|implicitly|summon|mock)$") type_arguments: (_ (_) @type .) (#set! shapeless)) @expr.call
(generic_function function: (_) @callee (#set! shapeless)) @expr.call
(instance_expression . (_) @callee arguments: (_)? @arguments) @expr.new
(arguments (assignment_expression left: (identifier) @name right: (_) @inner) @expr.keyword)
(ascription_expression . (_) @inner (repeated_parameter_type)) @expr.spread
(ascription_expression (_) @type .) @expr.cast
(infix_expression operator: (_) @_o @claimed (#match? @_o "^([=!<>]=?|&&|\\|\\||eq|ne)$") (#set! type "Boolean")) @expr.literal
(infix_expression left: (_) @inner operator: (_) @claimed @_o (#eq? @_o "with") right: (_) @inner) @expr.same
(infix_expression left: (_) @argument operator: (_) @name (#match? @name ":$") right: (_) @object (#set! shapeless)) @expr.call
(infix_expression left: (_) @object operator: (_) @name right: (_) @argument (#set! shapeless)) @expr.call
(field_expression value: (_) @object field: (_) @name (#match? @name "^[a-z]") (#set! shapeless)) @expr.call
[(field_expression value: (_) @object field: (_) @name) (package_member value: (_) @object field: (_) @name)] @expr.member
[(stable_type_identifier . (_) @object (_) @name .) (stable_identifier . (_) @object (_) @name .)] @expr.member
(stable_type_identifier) @annotation
(generic_type type: (_) @object type_arguments: (_ (_)* @inner) (#set! generic)) @expr.index
(repeated_parameter_type type: (_) @inner) @expr.list
[(tuple_expression (_)+ @inner) (tuple_type (_)+ @inner)] @expr.tuple
[
  (parenthesized_expression (_) @inner)
  (block (_) @inner .)
  (indented_block (_) @inner .)
  (if_expression consequence: (_) @inner alternative: (_)? @inner)
  (match_expression body: (_ (case_clause (_) @inner .)+))
  (try_expression body: (_) @inner)
  (lazy_parameter_type type: (_) @inner)
  (compound_type (_)+ @inner)
] @expr.same
(interpolated_string_expression interpolator: (_) @quiet)
((type_identifier) @expr.name @annotation (#set! space "type"))
((identifier) @_n @expr.this (#eq? @_n "this"))
((identifier) @_n @expr.super (#eq? @_n "super"))
(identifier) @expr.name
[(null_literal) (throw_expression)] @expr.nothing
([(string) (interpolated_string_expression)] @expr.literal (#set! type "String"))
((character_literal) @expr.literal (#set! type "Char"))
((boolean_literal) @expr.literal (#set! type "Boolean"))
((integer_literal) @_n @expr.literal (#match? @_n "[lL]$") (#set! type "Long"))
((integer_literal) @expr.literal (#set! type "Int"))
((floating_point_literal) @_n @expr.literal (#match? @_n "[fF]$") (#set! type "Float"))
((floating_point_literal) @expr.literal (#set! type "Double"))

; Tests: ScalaTest, MUnit, uTest, specs2 and JUnit

[(class_definition name: (_) @name) (object_definition name: (_) @name)] @suite
(function_definition (annotation name: (_) @_a (#match? @_a "Test$")) name: (_) @name) @test
(call_expression function: (identifier) @_f (#any-of? @_f "test" "it" "property" "Scenario") arguments: (_ . (string) @name (_))) @test
(infix_expression left: [(string) @name (infix_expression right: (string) @name)] operator: (_) @_o (#any-of? @_o "in" ">>")) @test
(function_definition name: (_) @_n (#match? @_n "^(before|after)(Each|All)$")) @flag.setup

; What heirs must implement

[(class_definition (modifiers "abstract")) (function_declaration) (val_declaration) (var_declaration)] @is.abstract
