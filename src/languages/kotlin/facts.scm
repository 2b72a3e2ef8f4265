; syntax.ts reshapes the tree before this query runs.

(package_header (qualified_identifier) @name @ignore) @define.namespace @flag.onward
(import (qualified_identifier) @path @ignore "*") @import.all
(import (qualified_identifier) @path @ignore "as" (identifier) @alias @claimed) @import
(import (qualified_identifier) @path @ignore .) @import
(import) @inert
; Java sees the file's functions as those of the class that `@file:JvmName` names.
(source_file
  (file_annotation (constructor_invocation (_) @_a (#eq? @_a "JvmName") (_ (_ (string_literal) @alias))))
  (package_header "package" @import @flag.exported (qualified_identifier) @path))

; Modifiers and annotations

[
  (class_declaration (modifiers (visibility_modifier "private")))
  (object_declaration (modifiers (visibility_modifier "private")))
  (function_declaration (modifiers (visibility_modifier "private")))
  (property_declaration (modifiers (visibility_modifier "private")))
  (computed_property (modifiers (visibility_modifier "private")))
  (class_parameter (modifiers (visibility_modifier "private")))
] @flag.private
(companion_object (class_body (function_declaration) @flag.static))
(class_declaration "interface" (class_body (function_declaration !body) @flag.declaration))
; One class may be declared for all platforms, and defined for each.
[(class_declaration (modifiers (platform_modifier))) (object_declaration (modifiers (platform_modifier)))] @flag.partial
(annotation [(user_type) @as.decorates (constructor_invocation) @as.decorates])

; Types

(class_declaration "interface" name: (_) @name (class_body)? @body) @define.interface
(class_declaration name: (_) @name (enum_class_body) @body) @define.enum
(class_declaration name: (_) @name (class_body)? @body) @define.class
(object_declaration name: (_) @name (class_body)? @body) @define.class @flag.final
(object_literal (class_body) @body) @define.class
(type_alias type: (_) @name "=" (_) @type) @define.type
(type_parameter (identifier) @name (_)? @type) @define.type_parameter
(delegation_specifier [(user_type) @base (explicit_delegation . (user_type) @base)])
(delegation_specifier (constructor_invocation (user_type) @base (value_arguments "(" @callee @expr.super) @arguments) @expr.call)
; A companion's members are those of its class. Its name, and `INSTANCE` for Java, lead back to the class.
(companion_object "object" @value @expr.self name: (_) @name) @define.alias
(companion_object "object" @value @expr.self (#set! name "Companion")) @define.alias
(object_declaration "object" @value @expr.this @define.alias (#set! name "INSTANCE"))

(class_declaration name: (_) @type (enum_class_body (enum_entry (identifier) @name (class_body) @body) @define.class))
(class_declaration name: (_) @type (enum_class_body (enum_entry (identifier) @name) @define.field))
(class_declaration name: (_) @object (enum_class_body (enum_entry (value_arguments) @arguments @expr.call)) (#set! name "<new>"))

; Functions

(class_declaration name: (_) @name (primary_constructor) @define.constructor (#set! repeated))
(class_declaration name: (_) @name (_ (secondary_constructor (block)? @body) @define.constructor) (#set! repeated))
(constructor_delegation_call ["this" @expr.this "super" @expr.super] @callee (value_arguments) @arguments) @expr.call
(function_declaration name: (_) @name type: (_)? @type) @define.function
(anonymous_function type: (_)? @type) @define.function
(lambda_literal) @define.function
(lambda_literal (_) @return .)
[(function_body "=" (_) @return) (statements "=" (_) @return) (return_expression !label (_) @return)]
(function_declaration (modifiers (function_modifier "operator"))) @flag.implicit
(function_declaration name: (_) @_n (#any-of? @_n "toString" "equals" "hashCode" "close")) @flag.implicit

[(function_declaration (receiver)) (computed_property (receiver))] @flag.extends
(receiver (receiver_name) @name type: (_) @type) @define.parameter @flag.receiver
(with_receiver owner: (_) @owner) @define.extension @flag.namespace
[(parameter (_ (parameter_modifier "vararg"))) (class_parameter (_ (parameter_modifier "vararg")))] @flag.rest
; A lambda after the parentheses fills the last parameter, whichever are left out before it.
[(function_value_parameters (parameter (function_type)) @flag.optional .) (class_parameters (class_parameter (function_type)) @flag.optional .)]
(parameter (_ (parameter_modifier "vararg")) (identifier) @name ":" . (_) @type (#set! into "list")) @define.parameter
(function_value_parameters (parameter (identifier) @name ":" . (_) @type value: (_)? @value) @define.parameter)
(function_type "->" (_) @type) @define.function
(function_type_parameters [(parameter . (identifier) @name (_) @type) @define.parameter (user_type) @type @define.parameter (nullable_type) @type @define.parameter])
(class_parameter (identifier) @name ":" . (_) @type "=" . (_) @value) @define.parameter
(class_parameter (identifier) @name ":" . (_) @type) @define.parameter
(lambda_parameters (variable_declaration . (identifier) @name (_)? @type) @define.parameter)
(lambda_parameters (multi_variable_declaration) @name @define.parameter)
(implicit_parameter) @name @define.parameter
(setter (identifier) @name) @define.variable

; Properties and variables. Java reads and writes a property through its accessors.

(class_parameter (identifier) @name ":" . (_) @type) @define.field
(accessor (word) @name (property_name) @value @claimed) @define.alias @inert
(computed_property (variable_declaration . (identifier) @name (_)? @type) [(getter) (setter)]? @body) @define.property
(property_declaration (multi_variable_declaration) @name value: (_) @value) @define.variable
(property_declaration (variable_declaration . (identifier) @name (_)? @type) [value: (_) (property_delegate)]? @value) @define.variable
[(block) (statements) (for_statement) (when_expression) (catch_block) (setter)] @scope
(for_statement [(variable_declaration . (_) @name) (multi_variable_declaration) @name] "in" . (_) @value (#set! each)) @define.variable
(when_subject (variable_declaration . (_) @name) "=" (_) @value) @define.variable
(catch_block (identifier) @name ":" . (_) @type) @define.variable
(multi_variable_declaration) @pattern.list
(variable_declaration . (identifier) @inner) @pattern.same
(is_expression left: (identifier) @name right: (_) @type) @assign
(as_expression left: (identifier) @name right: (_) @type) @assign
(when_expression (when_subject (identifier) @name) (when_entry (type_test (_) @type) @assign))
(when_expression (when_subject (variable_declaration . (_) @name)) (when_entry (type_test (_) @type) @assign))
[(return_expression label: (_) @claimed) (this_expression (identifier) @claimed) (label) @ignore]

; Expressions

(call_expression . (navigation_expression . (_) @inner (identifier) @_n (#eq? @_n "apply")) @claimed (annotated_lambda)) @expr.same
(lent_name (any_receiver) @object (word) @name) @use.calls
(call_expression . (_) @callee (type_arguments (_) @type .)? (value_arguments) @arguments (annotated_lambda)? @argument) @expr.call
(constructor_invocation (user_type) @callee (value_arguments) @arguments) @expr.call
(annotated_lambda (lambda_literal) @inner (#set! uncounted)) @expr.same
(value_argument (identifier) @name "=" (_) @inner) @expr.keyword
(value_argument (spread_expression (_) @inner)) @expr.spread
(infix_expression . (_) @object . (identifier) @name . (_) @argument) @expr.call
(navigation_expression . (_) @inner @as.references "::" (identifier) @_n @claimed (#eq? @_n "class")) @expr.same
(navigation_expression . (navigation_expression "::") @inner (identifier) @_n @claimed (#eq? @_n "java")) @expr.same
(navigation_expression . (_) @object (identifier) @name @claimed .) @expr.member
; A Java getter or setter is used like a property.
(navigation_expression . (_) @object (identifier) @name . (#match? @name "^[a-z]") (#set! spell.name "get^") (#set! quiet)) @use.reads
(assignment left: (navigation_expression . (_) @object (identifier) @name .) (#set! spell.name "set^") (#set! quiet)) @use.reads
(index_expression . (_) @object) @expr.index
(index_expression . (_) @object (#set! name "get") (#set! quiet)) @use.calls
(as_expression right: (_) @type) @expr.cast
(binary_expression operator: ["==" "!=" "===" "!==" "<" ">" "<=" ">=" "&&" "||"] (#set! type "Boolean")) @expr.literal
(user_type . (_) @object (type_arguments (_)* @inner) (#set! generic)) @expr.index @annotation
(user_type (_) @inner) @expr.same @annotation
(type_member . (_) @object (identifier) @name .) @expr.member
[
  (value_argument (_) @inner)
  (parenthesized_expression (_) @inner)
  (binary_expression left: (_) @inner operator: "?:" right: (_) @inner)
  (binary_expression left: (_) @inner)
  (unary_expression argument: (_) @inner)
  (if_expression condition: (_) (_)+ @inner)
  (when_expression (when_entry (_) @inner .)+)
  (try_expression . (block) @inner)
  (block (_) @inner .)
  (property_delegate (_) @inner)
  (callable_reference (_) @inner .)
  (nullable_type (_) @inner .)
  (parenthesized_type (_) @inner)
  (type_projection (_) @inner .)
] @expr.same
([(user_type . (identifier) @expr.name) (type_member . (identifier) @expr.name)] (#set! space "type"))
((identifier) @_n @expr.nothing (#eq? @_n "null"))
((identifier) @_n @expr.literal (#any-of? @_n "true" "false") (#set! type "Boolean"))
[(identifier) (property_name)] @expr.name
(this_expression (identifier)) @expr.unknown
(this_expression) @expr.this
(super_expression) @expr.super
[(throw_expression) (return_expression)] @expr.nothing
([(string_literal) (multiline_string_literal)] @expr.literal (#set! type "String"))
((character_literal) @expr.literal (#set! type "Char"))
([(is_expression) (in_expression)] @expr.literal (#set! type "Boolean"))
((number_literal) @_n @expr.literal (#match? @_n "L$") (#set! type "Long"))
((number_literal) @expr.literal (#set! type "Int"))
((float_literal) @_n @expr.literal (#match? @_n "[fF]$") (#set! type "Float"))
((float_literal) @expr.literal (#set! type "Double"))

; Tests: kotlin.test, JUnit and TestNG. A Kotest class is one test, since runners name nothing smaller.

(class_declaration name: (_) @name) @suite
(function_declaration
  (modifiers (annotation [(user_type) @_a (_ (user_type) @_a)] (#match? @_a "(^|\\.)(\\w*Test|TestFactory|TestTemplate|Theory|Property)$")))
  name: (_) @name) @test
(class_declaration name: (_) @name (_ (_ (constructor_invocation (user_type) @_s (#match? @_s "Spec$"))))) @test
(function_declaration
  (modifiers (annotation (_) @_a (#match? @_a "(^|\\.)(Before|After)(Each|All|Class|Method|Suite|Test)?$")))) @flag.setup
(constructor_invocation
  (user_type) @_a (#match? @_a "MethodSource$")
  (_ (_ (string_literal) @name @use.references @quiet)))

; What heirs must implement

[
  (class_declaration (modifiers (_ ["abstract" "sealed"])))
  (function_declaration (modifiers (inheritance_modifier "abstract")))
  (property_declaration (modifiers (inheritance_modifier "abstract")))
] @is.abstract
(class_declaration "interface" (class_body (function_declaration !body) @is.abstract))
