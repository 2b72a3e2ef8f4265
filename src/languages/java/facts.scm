(package_declaration [(identifier) (scoped_identifier)] @name @ignore) @define.namespace @flag.onward
; Kotlin puts the functions of Tools.kt in a class ToolsKt, which no source spells. They are sought in its package.
(import_declaration . (scoped_identifier scope: (_) @path name: (_) @_k (#match? @_k "Kt$")) @ignore) @import.all
(import_declaration . (scoped_identifier scope: (scoped_identifier scope: (_) @path name: (_) @_k (#match? @_k "Kt$"))) @ignore) @import.all
(method_invocation object: (identifier) @_k @ignore (#match? @_k "Kt$") name: (_) @name arguments: (_) @arguments (#set! space "call")) @expr.call
(import_declaration . (_) @path (#not-match? @path "Kt(\\.\\w+)?$") (asterisk)) @import.all
(import_declaration . (_) @path . (#not-match? @path "Kt(\\.\\w+)?$")) @import
(import_declaration) @inert
(module_declaration name: (_) @ignore)
[(requires_module_directive) (exports_module_directive) (opens_module_directive)] @ignore

; Modifiers and annotations

[
  (class_declaration (modifiers ["public" "protected"]))
  (interface_declaration (modifiers ["public" "protected"]))
  (enum_declaration (modifiers ["public" "protected"]))
  (record_declaration (modifiers ["public" "protected"]))
  (annotation_type_declaration (modifiers ["public" "protected"]))
  (method_declaration (modifiers ["public" "protected"]))
  (constructor_declaration (modifiers ["public" "protected"]))
  (field_declaration (modifiers ["public" "protected"]))
  (enum_constant)
  (annotation_type_element_declaration)
] @flag.exported
(interface_body (_) @flag.exported)
[(method_declaration (modifiers "private")) (field_declaration (modifiers "private"))] @flag.private
(method_declaration (modifiers "static")) @flag.static
(interface_body (method_declaration !body) @flag.declaration @is.abstract)
[(class_declaration (modifiers "abstract")) (method_declaration (modifiers "abstract"))] @is.abstract
[(class_declaration (modifiers "final")) (record_declaration)] @flag.final

[(annotation name: (_) @as.decorates) (marker_annotation name: (_) @as.decorates)]
(annotation name: (_) @object arguments: (_ (element_value_pair key: (_) @name @claimed @use.reads)))

; Types

[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @define.class
[(interface_declaration name: (_) @name) (annotation_type_declaration name: (_) @name)] @define.interface
(enum_declaration name: (_) @name) @define.enum
(object_creation_expression type: (_) @type (class_body) @define.class)
[(superclass (_) @base) (super_interfaces (type_list (_) @base)) (extends_interfaces (type_list (_) @base))]
(type_parameter (type_identifier) @name (type_bound)? @type) @define.type_parameter

; A constant with a body is a subclass of its enum.
(enum_declaration name: (_) @type body: (_ (enum_constant name: (_) @name body: (_)) @define.class))
(enum_constant name: (_) @name !body) @define.field
(enum_declaration name: (_) @object body: (_ (enum_constant arguments: (_) @arguments @expr.call)) (#set! name "<new>"))

(record_declaration parameters: (_ (formal_parameter) @component)) @record
; A record's component is both a field and the method that reads it.
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @define.field) (#set! repeated))
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @define.function @flag.exported))

[
  (field_declaration type: (_) @type declarator: (_ name: (_) @name value: (_)? @value))
  (constant_declaration type: (_) @type declarator: (_ name: (_) @name value: (_)? @value))
] @define.field

; Lombok's accessors stand for their field.
([
  (class_declaration (modifiers (_ name: (_) @_a)) body: (_ (field_declaration type: (_) @type declarator: (_ name: (_) @name @key)) @define.field))
  (field_declaration (modifiers (_ name: (_) @_a)) type: (_) @type declarator: (_ name: (_) @name @key)) @define.field
] (#match? @_a "^(lombok\\.)?(Getter|Data|Value)$") (#set! spell.key "get^") (#set! repeated))
([
  (class_declaration (modifiers (_ name: (_) @_a)) body: (_ (field_declaration type: (boolean_type) declarator: (_ name: (_) @name @key)) @define.field))
  (field_declaration (modifiers (_ name: (_) @_a)) type: (boolean_type) declarator: (_ name: (_) @name @key)) @define.field
] (#match? @_a "^(lombok\\.)?(Getter|Data|Value)$") (#set! spell.key "is^") (#set! repeated))
([
  (class_declaration (modifiers (_ name: (_) @_a)) body: (_ (field_declaration declarator: (_ name: (_) @name @key)) @define.field))
  (field_declaration (modifiers (_ name: (_) @_a)) declarator: (_ name: (_) @name @key)) @define.field
] (#match? @_a "^(lombok\\.)?(Setter|Data)$") (#set! spell.key "set^") (#set! repeated))

; Functions

[(method_declaration type: (_) @type name: (_) @name) (annotation_type_element_declaration type: (_) @type name: (_) @name)] @define.function
[(constructor_declaration name: (_) @name) (compact_constructor_declaration name: (_) @name)] @define.constructor
(lambda_expression body: (_) @return) @define.function
(return_statement (_) @return)
; The standard library calls these on any object.
(method_declaration
  name: (_) @_n
  (#any-of? @_n "toString" "equals" "hashCode" "clone" "finalize" "readObject" "writeObject" "readResolve" "writeReplace")
) @flag.implicit

(formal_parameter type: (_) @_t (#eq? @_t "var") name: (_) @name) @define.parameter
(formal_parameter type: (_) @type name: (_) @name) @define.parameter
(spread_parameter (_) @inner @annotation . (variable_declarator name: (_) @name @claimed) @type @expr.list) @define.parameter @flag.rest
[(lambda_expression parameters: (identifier) @name @define.parameter) (inferred_parameters (_) @name @define.parameter)]
(receiver_parameter) @ignore

; Variables

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block) (switch_rule)] @scope
(local_variable_declaration type: (_) @_t (#eq? @_t "var") declarator: (_ name: (_) @name value: (_) @value)) @define.variable
(local_variable_declaration type: (_) @type declarator: (_ name: (_) @name value: (_)? @value)) @define.variable
(resource type: (_) @_t (#eq? @_t "var") name: (_) @name value: (_) @value) @define.variable
(enhanced_for_statement type: (_) @_t (#eq? @_t "var") name: (_) @name value: (_) @value (#set! each)) @define.variable
[
  (resource type: (_) @type name: (_) @name)
  (enhanced_for_statement type: (_) @type name: (_) @name)
  (catch_formal_parameter (catch_type) @type name: (_) @name)
  (instanceof_expression right: (_) @type name: (_) @name)
  (type_pattern (_) @type . (identifier) @name)
  (record_pattern_component (_) @type . (identifier) @name)
] @define.variable
[(labeled_statement . (identifier) @claimed) (break_statement (_) @claimed) (continue_statement (_) @claimed)]

; Expressions

; A bare label is a constant of the enum that is switched on, or else one in scope.
(switch_expression
  condition: (_) @object
  body: (_ (_ (switch_label (identifier) @name @quiet @use.reads))))


(method_invocation object: (_) @object name: (_) @name arguments: (_) @arguments) @expr.call
(method_invocation name: (_) @name arguments: (_) @arguments (#set! space "call")) @expr.call
(object_creation_expression type: (_) @callee arguments: (_) @arguments) @expr.new
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @arguments) @expr.call
; A constructor that calls no other calls that of its superclass.
(class_declaration
  superclass: (_)
  body: (_ (constructor_declaration body: (constructor_body . (explicit_constructor_invocation)) @expr.unknown)))
(class_declaration superclass: (_) body: (_ (constructor_declaration body: (constructor_body "{" @callee @expr.super) @expr.call)))
(method_reference . (_) @object "new" (#set! name "<new>")) @use.references @quiet
(method_reference . (_) @object "::" (identifier) @name) @expr.member
(field_access object: (_) @type field: (this)) @expr.cast
(field_access object: (_) @object field: (_) @name) @expr.member
(array_access array: (_) @object) @expr.index
(cast_expression type: (_) @type) @expr.cast
(array_creation_expression type: (_) @inner) @expr.list
(class_literal (_) @inner @as.references) @expr.same
(record_pattern . (identifier) @annotation)
(binary_expression left: (string_literal) operator: "+" (#set! type "String")) @expr.literal
(binary_expression operator: "+" right: (string_literal) (#set! type "String")) @expr.literal
(binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"] (#set! type "boolean")) @expr.literal
[
  (parenthesized_expression (_) @inner)
  (ternary_expression consequence: (_) @inner alternative: (_) @inner)
  (assignment_expression left: (_) @inner)
  (switch_expression body: (_ (switch_rule (expression_statement (_) @inner))+))
  (binary_expression left: (_) @inner)
  (unary_expression operand: (_) @inner)
  (annotated_type (_) @inner .)
  (wildcard (_) @inner .)
  (catch_type (_)+ @inner)
  (type_bound (_)+ @inner)
] @expr.same
(generic_type . (_) @object (type_arguments (_)* @inner) (#set! generic)) @expr.index
(array_type element: (_) @inner) @expr.list
(scoped_type_identifier . (_) @object (type_identifier) @name .) @expr.member @annotation
(scoped_identifier scope: (_) @object name: (_) @name) @expr.member
((type_identifier) @expr.name @annotation (#set! space "type"))
((identifier) @expr.name (#set! space "value"))
[(integral_type) (floating_point_type) (boolean_type) (void_type)] @expr.name
(this) @expr.this
(super) @expr.super
(null_literal) @expr.nothing
((string_literal) @expr.literal (#set! type "String"))
((character_literal) @expr.literal (#set! type "char"))
([(true) (false) (instanceof_expression)] @expr.literal (#set! type "boolean"))
([(decimal_integer_literal) (hex_integer_literal)] @_n @expr.literal (#match? @_n "[lL]$") (#set! type "long"))
([(decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)] @expr.literal (#set! type "int"))
((decimal_floating_point_literal) @_n @expr.literal (#match? @_n "[fF]$") (#set! type "float"))
([(decimal_floating_point_literal) (hex_floating_point_literal)] @expr.literal (#set! type "double"))

; Tests: JUnit 3 to 5 and TestNG

(class_declaration name: (_) @name) @suite
(method_declaration
  (modifiers (_ name: (_) @_a (#match? @_a "(^|\\.)(\\w*Test|TestFactory|TestTemplate|Theory|Property)$")))
  name: (_) @name) @test
(class_declaration
  superclass: (_) @_s (#match? @_s "Test")
  body: (_ (method_declaration (modifiers "public") name: (_) @name (#match? @name "^test") parameters: (_) @_p (#eq? @_p "()")) @test))
(method_declaration (modifiers (_ name: (_) @_a (#match? @_a "(^|\\.)((Before|After)(Each|All|Class|Method|Suite|Test)?|Parameters)$")))) @flag.setup
(method_declaration name: (_) @_n (#any-of? @_n "setUp" "tearDown")) @flag.setup
(annotation
  name: (_) @_a (#match? @_a "(Method|Field)Source$")
  arguments: (_ [(string_literal) @name @use.references @quiet (element_value_array_initializer (string_literal) @name @use.references @quiet)]))
