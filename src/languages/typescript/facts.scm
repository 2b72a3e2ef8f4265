; What TypeScript adds to javascript/facts.scm.

[(import_statement "type") (export_statement "type" (export_clause)) (import_specifier "type") (export_specifier "type")] @flag.erased
(import_statement (import_require_clause (identifier) @alias source: (_) @source) @import) @inert
((export_statement "=" (_) @value @claimed @offered) @define.alias @flag.exported (#set! name "="))
((export_statement value: [(as_expression) (satisfies_expression)] @value) @define.variable (#set! name "default"))
(ambient_declaration) @wrapper
(class_body (decorator) @prefix)

; Functions

[
  (function_declaration return_type: (_) @type @result)
  (generator_function_declaration return_type: (_) @type @result)
  (function_expression return_type: (_) @type @result)
  (arrow_function return_type: (_) @type @result)
  (method_definition return_type: (_) @type @result)
]
(variable_declarator
  name: (identifier) @name
  type: (_) @expected @declared
  value: [(arrow_function) (function_expression)] @define.function) @extent
(variable_declarator
  name: (identifier) @name
  value: [
    (as_expression (parenthesized_expression [(arrow_function) (function_expression)] @define.function) (_) @expected @declared)
    (satisfies_expression (parenthesized_expression (arrow_function) @define.function) (_) @expected)
  ]) @extent
(function_signature name: (_) @name return_type: (_)? @type) @define.function
[(function_type return_type: (_) @type) (constructor_type type: (_) @type)] @define.function
((call_signature return_type: (_)? @type) @define.function @flag.local (#set! name "()"))
(construct_signature type: (_)? @type) @define.function

(required_parameter pattern: (rest_pattern (_) @name) type: (_)? @type) @define.parameter @flag.rest
(required_parameter pattern: (this)) @flag.receiver
(formal_parameters
  [
    (required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value)
    (optional_parameter pattern: (_) @name type: (_)? @type value: (_)? @value) @flag.optional
  ] @define.parameter)
(formal_parameters
  [
    (required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name type: (_)? @type value: (_)? @value)
    (optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @name type: (_)? @type value: (_)? @value)
  ] @define.field)
(tuple_type [(required_parameter name: (_) @claimed) (optional_parameter name: (_) @claimed)])
(type_parameter name: (_) @name constraint: (_ (_) @type)? value: (_ (_) @value @annotation)?) @define.type_parameter

; Classes and types

(abstract_class_declaration name: (_) @name) @define.class
(extends_clause value: (_) @object @as.inherits type_arguments: (type_arguments (_)+ @inner) @base @expr.index)
(extends_clause value: (_) @base !type_arguments)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)
(public_field_definition
  name: (_) @name
  type: (_)? @expected @declared
  value: [(arrow_function) (function_expression)] @define.function) @extent
(public_field_definition
  name: [(property_identifier) (private_property_identifier) (string)] @name
  type: (_)? @type
  value: (_)? @value) @define.field
([(method_definition (accessibility_modifier) @_m) (public_field_definition (accessibility_modifier) @_m)] @flag.private
  (#eq? @_m "private"))
(class_body (method_signature name: (_) @name (#eq? @name "constructor")) @define.constructor)
[
  (method_signature "get" name: (_) @name return_type: (_)? @type)
  (abstract_method_signature "get" name: (_) @name return_type: (_)? @type)
] @define.property
[
  (method_signature name: [(property_identifier) (private_property_identifier) (string)]? @name return_type: (_)? @type)
  (abstract_method_signature name: (_) @name return_type: (_)? @type)
] @define.function
(property_signature name: [(property_identifier) (string)] @name type: (_)? @type) @define.field

[(abstract_class_declaration) (abstract_method_signature) (public_field_definition "abstract")] @is.abstract
([(interface_body (_) @is.abstract) (type_alias_declaration value: (object_type (_) @is.abstract))]
  (#not-match? @is.abstract "^(readonly\\s+)?[^\\s:(<?]+\\s*\\?"))
([
  (function_declaration return_type: (_) @_t)
  (function_signature return_type: (_) @_t)
  (arrow_function return_type: (_) @_t)
  (method_definition return_type: (_) @_t)
  (method_signature return_type: (_) @_t)
  (abstract_method_signature return_type: (_) @_t)
] @is.promise (#match? @_t "^:\\s*Promise<"))

(interface_declaration name: (_) @name) @define.interface
(type_alias_declaration name: (_) @name value: (object_type . (index_signature) .) @type) @define.type
(type_alias_declaration name: (_) @name value: (object_type [(property_signature) (method_signature) (call_signature)]) @defined @body) @define.interface
(type_alias_declaration name: (_) @name value: (_) @type) @define.type
; A type that is mapped from another's keys has that type's members. Of other mapped types, only plain ones are read.
(object_type . (index_signature (mapped_type_clause type: (index_type_query (_) @inner))) .) @expr.same @defined
(object_type . (index_signature (mapped_type_clause) type: (_) @_t (#not-match? @_t "^\\??:\\s*\\w+$")) .) @expr.unknown @defined
(object_type . (index_signature type: (_) @inner) .) @expr.map @defined
(object_type) @define.interface @flag.local
(index_signature name: (_) @claimed)
(mapped_type_clause name: (_) @name) @define.variable @flag.local
(conditional_type) @scope
((infer_type . (type_identifier) @name) @define.type_parameter @flag.local (#set! scope "block"))
(enum_declaration name: (_) @name) @define.enum
(enum_body [name: (_) @name @define.field (enum_assignment name: (_) @name) @define.field])
[(internal_module name: (_) @name body: (_) @transparent) (module name: (_) @name body: (_) @transparent)] @define.namespace

; Variables

(variable_declarator name: (identifier) @name type: (_) @expected value: (object . (_)) @define.object) @extent
(variable_declarator
  name: (identifier) @name
  value: [
    (as_expression (object . (_)) @define.object "const")
    (satisfies_expression (object . (_)) @define.object (_) @expected)
  ]) @extent
(variable_declarator name: (_) @name type: (_) @type value: (_)? @value) @define.variable

; Expressions and types

(call_expression function: (_) @callee type_arguments: (type_arguments (_)+ @type) arguments: (arguments) @arguments) @expr.call
(new_expression constructor: (_) @callee type_arguments: (type_arguments (_)+ @type) arguments: (_)? @arguments) @expr.new
(as_expression . (_) @inner "const") @expr.same
(as_expression "as" (_) @type) @expr.cast
(satisfies_expression . (_) @inner (_) @type) @expr.same
[(non_null_expression (_) @inner) (instantiation_expression . (_) @inner)] @expr.same

[(type_annotation (_) @inner) (opting_type_annotation (_) @inner)] @expr.same @annotation
[(type_arguments) (type_predicate_annotation) (asserts_annotation)] @annotation
((type_identifier) @expr.name (#set! space "type"))
((predefined_type) @_t @expr.nothing (#any-of? @_t "never" "void"))
(predefined_type) @expr.name
(this_type) @expr.self
(nested_type_identifier module: (_) @object name: (_) @name) @expr.member
(nested_identifier object: (_) @object property: (_) @name) @expr.member
(generic_type name: (_) @object type_arguments: (type_arguments (_)+ @inner)) @expr.index
(lookup_type . (_) @object (literal_type (string) @name)) @expr.lookup
[
  (union_type (_)+ @inner)
  (intersection_type (_)+ @inner)
  (parenthesized_type (_) @inner)
  (readonly_type (_) @inner)
  (optional_type (_) @inner)
  (literal_type (_) @inner)
  (conditional_type consequence: (_) @inner alternative: (_) @inner)
] @expr.same
(array_type (_) @inner) @expr.list
(tuple_type (_)* @inner) @expr.tuple
(type_query (_) @inner) @expr.typeof
