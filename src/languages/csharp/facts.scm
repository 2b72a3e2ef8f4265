(namespace_declaration name: (_) @name @ignore) @define.namespace
(file_scoped_namespace_declaration name: (_) @name @ignore) @define.namespace @flag.onward

; A directive inside a namespace may name what is relative to it.
(using_directive) @inert
(using_directive "global" name: (_)) @flag.exported
(using_directive "global" !name) @flag.unbound
(using_directive name: (_) @name . [(generic_name) (qualified_name name: (generic_name)) (tuple_type) (array_type) (predefined_type)] @type) @define.type @flag.local
(using_directive name: (_) @alias . [(identifier) (qualified_name name: (identifier))] @path (#set! relative)) @import
(using_directive !name (_) @path (#set! relative)) @import.all
(extern_alias_directive) @ignore


; Modifiers and attributes

(compilation_unit (_ (modifier "public")) @flag.exported)
(declaration_list (_ (modifier ["public" "protected"])) @flag.exported)
(declaration_list (_ (modifier "private")) @flag.private)
(interface_declaration body: (_ (_) @flag.exported))
(enum_member_declaration) @flag.exported
[(class_declaration (modifier "abstract")) (method_declaration (modifier "abstract")) (property_declaration (modifier "abstract"))] @is.abstract
(interface_declaration body: (_ [(method_declaration !body) (property_declaration !value) (event_field_declaration)] @is.abstract))
(method_declaration returns: (_) @_t (#match? @_t "^(\\w+\\.)*(Value)?Task\\b")) @is.promise
; Like a static member, one marked `new` hides its namesake and overrides nothing.
(declaration_list (_ (modifier ["static" "new"])) @flag.static)
[
  (class_declaration (modifier "partial"))
  (struct_declaration (modifier "partial"))
  (record_declaration (modifier "partial"))
  (interface_declaration (modifier "partial"))
] @flag.partial
[(class_declaration (modifier "sealed")) (struct_declaration)] @flag.final

; `[Audit]` means the class AuditAttribute, or else Audit.
(attribute name: (identifier) @name @claimed (#not-match? @name "Attribute$") (#set! spell.name "%Attribute")) @use.decorates @quiet
(attribute name: (qualified_name qualifier: (_) @object name: (identifier) @name) (#set! spell.name "%Attribute")) @use.decorates @quiet
(attribute name: (identifier) @name (#set! space "type")) @use.decorates @quiet
(attribute name: [(identifier) @claimed (qualified_name) @as.decorates @quiet (generic_name) @as.decorates])
(attribute_argument name: (_) @claimed)

; Types

[(class_declaration name: (_) @name) (struct_declaration name: (_) @name) (record_declaration name: (_) @name)] @define.class
(interface_declaration name: (_) @name) @define.interface
(enum_declaration name: (_) @name) @define.enum
(enum_member_declaration name: (_) @name value: (_)? @value) @define.field
(delegate_declaration name: (_) @name parameters: (_) @type) @define.type
(delegate_declaration type: (_) @type parameters: (_) @define.function)
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(primary_constructor_base_type type: (_) @base)
(base_list (identifier) @expr.name (#set! space "type"))
[(base_list (argument_list "(" @callee @expr.super) @arguments @expr.call) (primary_constructor_base_type (argument_list "(" @callee @expr.super) @arguments @expr.call)]
(type_parameter name: (_) @name) @define.type_parameter
(type_parameter_constraints_clause . (identifier) @name @claimed (type_parameter_constraint type: (_) @value) @assign)
(type_parameter_constraints_clause . (identifier) @claimed)

; The parameters of a primary constructor are visible in the whole type.
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field @flag.exported))
[
  (class_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
  (struct_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @define.field))
]
[
  (field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name (_)? @value)))
  (event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name)))
] @define.field

; Functions

(method_declaration returns: (_) @type name: (_) @name) @define.function
(local_function_statement type: (_) @type name: (_) @name) @define.function
(constructor_declaration (modifier "static") name: (_) @name @key (#set! spell.key "static %")) @define.function @flag.implicit
(constructor_declaration name: (_) @name) @define.constructor
(destructor_declaration name: (_) @name (#set! spell.name "~%")) @define.function @flag.implicit
(operator_declaration type: (_) @type operator: _ @name (#set! spell.name "operator%")) @define.function @flag.implicit
(conversion_operator_declaration type: (_) @type (#set! name "operator")) @define.function @flag.implicit
(indexer_declaration type: (_) @type [accessors: (_) value: (_)] @body (#set! name "this[]")) @define.function @flag.implicit
(property_declaration type: (_) @type name: (_) @name value: (_) @body) @define.property
[
  (property_declaration type: (_) @type name: (_) @name accessors: (_) @body)
  (event_declaration type: (_) @type name: (_) @name accessors: (_) @body)
] @define.property
(property_declaration type: (_) @type name: (_) @_n accessors: (_ (accessor_declaration body: (_)) @scope @define.variable @flag.hoisted) (#set! name "value"))
(lambda_expression body: (_) @return) @define.function
(anonymous_method_expression) @define.function
[(return_statement (_) @return) (arrow_expression_clause (_) @return) (property_declaration value: (implicit_object_creation_expression) @return)]
; The language and the standard library call these by their names.
(method_declaration
  name: (_) @_n
  (#match? @_n "^(ToString|Equals|GetHashCode|Dispose(Async)?|Get(Async)?Enumerator|MoveNext(Async)?|GetAwaiter|Deconstruct)$")
) @flag.implicit

(method_declaration parameters: (_ . (parameter (modifier) @_m (#eq? @_m "this")) @flag.receiver)) @flag.extends
(parameter type: (_)? @type name: (_) @name "=" (_) @value) @define.parameter
(parameter type: (_)? @type name: (_) @name) @define.parameter
[
  (parameter_list type: (_) @type name: (_) @name @define.parameter @flag.rest)
  (bracketed_parameter_list type: (_) @type name: (_) @name @define.parameter @flag.rest)
]
(implicit_parameter) @name @define.parameter

; Variables

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_body) (switch_expression_arm) (query_expression)] @scope
(global_statement (local_declaration_statement (variable_declaration) @flag.local))
(variable_declaration type: (implicit_type) (variable_declarator . (_) @name "=" _ @value)) @define.variable
(variable_declaration type: (_) @type (variable_declarator name: (_) @name (_)? @value)) @define.variable
(foreach_statement type: (implicit_type) left: (_) @name right: (_) @value (#set! each)) @define.variable
(from_clause !type name: (_) @name (_) @value (#set! each)) @define.variable
(join_clause !type . (identifier) @name . (_) @value (#set! each)) @define.variable
(let_clause . (identifier) @name (_) @value) @define.variable
(is_pattern_expression expression: (_) @value pattern: [(recursive_pattern !type name: (_) @name) (var_pattern name: (_) @name)] @define.variable @flag.local)
; `TryGetValue(key, out var found)` gives an element.
(invocation_expression
  function: (member_access_expression expression: (_) @object name: (_) @_m (#match? @_m "^Try(GetValue|Dequeue|Pop|Peek|Take|Remove|Read)$"))
  arguments: (_ (argument (declaration_expression type: (implicit_type) name: (_) @name) @define.variable @flag.local)) @value @expr.index)
[
  (foreach_statement type: (_) @type left: (identifier) @name)
  (catch_declaration type: (_) @type name: (_) @name)
  (declaration_expression type: (_) @type name: (_) @name)
  (declaration_pattern type: (_) @type name: (_) @name)
  (recursive_pattern type: (_)? @type name: (_) @name)
  (from_clause type: (_) @type name: (_) @name)
  (var_pattern name: (_) @name)
  (list_pattern name: (_) @name)
  (parenthesized_variable_designation name: (_) @name)
  (join_into_clause (_) @name)
] @define.variable @flag.local
(tuple_pattern) @pattern.list
[
  (labeled_statement . (identifier) @claimed)
  (goto_statement (identifier) @quiet)
  (tuple_element name: (_) @claimed)
  (anonymous_object_creation_expression (identifier) @claimed . "=")
]

; Expressions. The grammar has `this` and `base` as bare words, so each place where they matter is listed.

[
  (member_access_expression expression: "this" @expr.this)
  (element_access_expression expression: "this" @expr.this)
  (argument "this" @expr.this @inner) @expr.same
  (variable_declarator "this" @expr.this)
  (with_expression . "this" @expr.this @inner) @expr.same
  (return_statement "this" @expr.this @return)
  (arrow_expression_clause "this" @expr.this @return)
  (member_access_expression expression: "base" @expr.super)
]
(constructor_initializer ["this" @expr.this "base" @expr.super] @callee (argument_list) @arguments) @expr.call
; A constructor that calls no other calls that of its base class.
(class_declaration (base_list) body: (_ (constructor_declaration [(constructor_initializer) (modifier "static")] body: (_) @expr.unknown)))
(class_declaration (base_list) body: (_ (constructor_declaration body: (block "{" @callee @expr.super) @expr.call)))

(invocation_expression function: (identifier) @_f (#eq? @_f "nameof") (#set! type "string")) @expr.literal
(invocation_expression function: (_) @callee arguments: (_) @arguments) @expr.call
(object_creation_expression type: (_) @callee arguments: (_)? @arguments) @expr.new
(assignment_expression left: (_) @value right: (implicit_object_creation_expression (argument_list) @arguments) @expr.new)
(implicit_object_creation_expression (argument_list) @arguments) @expr.new
(argument name: (_) @name (_) @inner) @expr.keyword
[
  (object_creation_expression initializer: (_ (assignment_expression left: (identifier) @name @claimed @use.reads)))
  (implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @name @claimed @use.reads)))
  (with_expression (with_initializer . (identifier) @name @claimed @use.reads))
] @object
(initializer_expression (assignment_expression right: (initializer_expression (assignment_expression left: (identifier) @claimed))))
(recursive_pattern type: (_) @object (property_pattern_clause (subpattern . (identifier) @name @use.reads)))
(is_pattern_expression expression: (_) @object pattern: (recursive_pattern !type (property_pattern_clause (subpattern . (identifier) @name @use.reads))))
(subpattern . [(identifier) @claimed (member_access_expression) @ignore] . (_))

; In `a.Name<T>`, the name is the member and the whole is its generic form.
[
  (member_access_expression expression: _ @object name: (generic_name (identifier) @name @expr.member))
  (conditional_access_expression condition: _ @object (member_binding_expression name: (generic_name (identifier) @name @expr.member)))
  (qualified_name qualifier: (_) @object name: (generic_name (identifier) @name @expr.member))
]
[
  (member_access_expression name: (generic_name) @inner)
  (conditional_access_expression (member_binding_expression name: (generic_name) @inner))
  (qualified_name name: (generic_name) @inner)
] @expr.same
[
  (member_access_expression expression: _ @object name: (_) @name)
  (conditional_access_expression condition: _ @object (member_binding_expression name: (_) @name))
  (qualified_name qualifier: (_) @object name: (_) @name)
  (alias_qualified_name alias: (_) @object @expr.root name: (_) @name)
] @expr.member
(generic_name . (identifier) @object (type_argument_list (_)* @inner) @annotation (#set! generic)) @expr.index
[(element_access_expression expression: _ @object) (conditional_access_expression condition: (_) @object (element_binding_expression))] @expr.index
(element_access_expression expression: _ @object (#set! name "this[]")) @use.calls @quiet
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type) (array_creation_expression type: (_) @type)] @expr.cast
(binary_expression left: (_) @object operator: ["+" "-" "*" "/" "==" "!=" "<" ">" "<=" ">=" "|" "&"] @name (#set! spell.name "operator%")) @use.calls @quiet
(is_expression right: (_) @annotation)
(typeof_expression type: (_) @as.references (#set! type "Type")) @expr.literal
(binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"] (#set! type "bool")) @expr.literal
[
  (argument (_) @inner .)
  (parenthesized_expression (_) @inner)
  (await_expression (_) @inner)
  (postfix_unary_expression (_) @inner)
  (prefix_unary_expression (_) @inner)
  (checked_expression (_) @inner)
  (with_expression . (_) @inner)
  (assignment_expression left: (_) @inner)
  (conditional_expression consequence: _ @inner alternative: _ @inner)
  (binary_expression left: (_) @inner operator: "??" right: (_) @inner)
  (binary_expression left: (_) @inner)
  (switch_expression (switch_expression_arm (_) @inner .)+)
  (nullable_type type: (_) @inner)
  (ref_type type: (_) @inner)
  (pointer_type type: (_) @inner)
  (scoped_type type: (_) @inner)
] @expr.same
[
  (array_type type: (_) @inner)
  (implicit_array_creation_expression (initializer_expression (_)* @inner))
  (collection_expression (collection_element (expression_element (_) @inner))*)
  (query_expression (select_clause (_) @inner))
] @expr.list
[(tuple_expression (_)+ @inner) (tuple_type (tuple_element type: (_) @inner)+)] @expr.tuple

([type: (identifier) returns: (identifier) qualifier: (identifier)] @expr.name (#set! space "type"))
(type_argument_list (identifier) @expr.name (#set! space "type"))
[(identifier) (predefined_type)] @expr.name
[(null_literal) (throw_expression) (default_expression)] @expr.nothing
([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @expr.literal (#set! type "string"))
((character_literal) @expr.literal (#set! type "char"))
([(boolean_literal) (is_pattern_expression) (is_expression)] @expr.literal (#set! type "bool"))
((integer_literal) @_n @expr.literal (#match? @_n "[lL]$") (#set! type "long"))
((integer_literal) @expr.literal (#set! type "int"))
((real_literal) @_n @expr.literal (#match? @_n "[mM]$") (#set! type "decimal"))
((real_literal) @expr.literal (#set! type "double"))

; Tests: xUnit, NUnit and MSTest

(class_declaration name: (_) @name) @suite
(method_declaration
  (attribute_list (attribute name: (_) @_a (#match? @_a "(Fact|Theory|Test|TestCase|TestCaseSource|TestMethod)(Attribute)?$")))
  name: (_) @name) @test
(method_declaration
  (attribute_list (attribute name: (_) @_a (#match? @_a "(SetUp|TearDown|(Test|Class|Assembly)(Initialize|Cleanup))(Attribute)?$")))) @flag.setup
(attribute
  name: (_) @_a (#match? @_a "(MemberData|TestCaseSource|ValueSource|DynamicData)$")
  (attribute_argument_list . (attribute_argument (string_literal) @name @use.references @quiet)))
