(namespace_definition name: (_) @name @ignore body: (_)) @define.namespace
(namespace_definition name: (_) @name @ignore !body) @define.namespace @flag.onward
(namespace_use_declaration) @inert
(namespace_use_declaration (namespace_name) @path body: (_)) @import.group
(namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @alias) @import
[(require_expression (_) @source) (require_once_expression (_) @source) (include_expression (_) @source) (include_once_expression (_) @source)] @import.file

; docblocks.ts turns the tags of a docblock into attributes whose names start with `__`.

(attribute_group . (attribute . (name) @_d (#match? @_d "^__"))) @inert
(attribute . (name) @_d @ignore (#match? @_d "^__") parameters: (_ (argument [(name) (qualified_name)] @claimed)*))
(attribute . (name) @_d (#eq? @_d "__one") parameters: (_ (argument (_) @inner)+) @expr.same)
(attribute . (name) @_d (#eq? @_d "__many") parameters: (_ (argument (_) @inner)+) @expr.list)
([
  (function_definition attributes: (_ (_ (attribute . (name) @_d parameters: (_) @type))) name: (_) @name) @define.function
  (method_declaration attributes: (_ (_ (attribute . (name) @_d parameters: (_) @type))) name: (_) @name) @define.function
  (simple_parameter attributes: (_ (_ (attribute . (name) @_d parameters: (_) @type))) name: (_) @name default_value: (_)? @value) @define.parameter
  (property_declaration attributes: (_ (_ (attribute . (name) @_d parameters: (_) @type))) (property_element name: (_ (name) @name))) @define.field
] (#any-of? @_d "__one" "__many"))
(expression_statement
  (function_call_expression
    function: (name) @_d @ignore (#eq? @_d "__var")
    arguments: (_ . (argument (variable_name) @name) . (argument [(name) (qualified_name)] @type @claimed)))
  (#set! ahead)) @assign @inert
(function_call_expression function: (name) @_d (#eq? @_d "__var")) @expr.unknown
(attribute . [(name) (qualified_name)] @as.decorates)

; Types

[(class_declaration name: (_) @name) (trait_declaration name: (_) @name) (anonymous_class)] @define.class
(interface_declaration name: (_) @name) @define.interface
[(class_declaration (abstract_modifier)) (trait_declaration) (method_declaration !body)] @is.abstract
(enum_declaration name: (_) @name) @define.enum
(class_declaration (final_modifier)) @flag.final
[(base_clause (_) @base) (class_interface_clause (_) @base)]
(use_declaration [(name) (qualified_name)] @base @flag.mixin)
(use_as_clause . (name) @name @expr.member)
(use_as_clause . (_) @value (name) @name) @define.alias
(use_instead_of_clause . (class_constant_access_expression (name) @name .) @value (#set! repeated)) @define.alias
(declaration_list (_ (visibility_modifier "private")) @flag.private)

(enum_case name: (_) @name) @define.field
(const_declaration (const_element . (name) @name (_) @value)) @define.variable
(function_call_expression
  function: (name) @_f (#eq? @_f "define")
  arguments: (_ . (argument [(string . (_) @name .) (encapsed_string . (string_content) @name .)]) . (argument) @value)
  (#set! scope "module")) @define.variable
(property_declaration type: (_)? @type (property_element name: (_ (name) @name) default_value: (_)? @value)) @define.field
(property_element name: (_) @claimed)
(property_hook (name) @claimed) @define.function

; Functions

(method_declaration name: (_) @name (#eq? @name "__construct")) @define.constructor
[(function_definition name: (_) @name return_type: (_)? @type) (method_declaration name: (_) @name return_type: (_)? @type)] @define.function
[(anonymous_function return_type: (_)? @type) (arrow_function return_type: (_)? @type body: (_) @return)] @define.function
(method_declaration name: (_) @_n (#match? @_n "^__(?!construct$)")) @flag.implicit
; A class that computes the name of a method may call any of its own.
(declaration_list (method_declaration) @flag.implicit (#match? @_c "(\\$this->|(self|static)::)(\\{[^\\n]*\\}|\\$\\w+)\\(|\\[\\$this, *[$\"]")) @_c
(return_statement (_) @return)
(yield_expression (array_element_initializer (_) @yield .))

(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @define.field
[
  (simple_parameter type: (_)? @type name: (_) @name default_value: (_)? @value)
  (property_promotion_parameter type: (_)? @type name: (variable_name) @name default_value: (_)? @value)
] @define.parameter
(variadic_parameter type: (_) @inner @annotation name: (_) @name) @define.parameter @flag.rest @type @expr.list
(variadic_parameter name: (_) @name) @define.parameter @flag.rest

; Variables

[(compound_statement) (colon_block) (case_statement) (default_statement)] @branch
(assignment_expression left: [(variable_name) (list_literal)] @name right: (_) @value) @define.variable @flag.local
(assignment_expression left: (member_access_expression name: (name)) @name right: (_) @value) @assign
(augmented_assignment_expression left: [(variable_name) (member_access_expression name: (name))] @name operator: "??=" right: (_) @value) @assign
(assignment_expression
  left: (subscript_expression . [(variable_name) (member_access_expression name: (name))] @name) @value @expr.list
  right: (_) @inner) @assign
(foreach_statement . (_) @value . [(variable_name) @name (list_literal) @name (by_ref (_) @name) (pair (_) @name .)] (#set! each)) @define.variable @flag.local
(anonymous_function_use_clause (by_ref (_) @global))
(foreach_statement (pair . (_) @name) @define.variable @flag.local)
[
  (catch_clause type: (_) @type name: (_) @name)
  (static_variable_declaration name: (_) @name value: (_)? @value)
  (reference_assignment_expression left: (variable_name) @name right: (_) @value)
] @define.variable @flag.local
(binary_expression left: (variable_name) @name operator: "instanceof" right: [(name) (qualified_name)] @type) @assign
(list_literal [(variable_name) (list_literal)]+ @inner) @pattern.list
[(named_label_statement) (goto_statement) (declare_directive)] @ignore

; Expressions

([(relative_scope "self") (relative_scope "static")] @expr.self)
(relative_scope "parent") @expr.super
((name) @_n @expr.self (#any-of? @_n "self" "static"))
((name) @_n @expr.super (#eq? @_n "parent"))
((variable_name) @_v @expr.this (#eq? @_v "$this"))
(variable_name (name) @claimed (#set! local)) @expr.name

; A test double has the members of the class that it stands for.
(member_call_expression
  name: (_) @_m (#match? @_m "^(create(Configured|Partial)?Mock|createStub|getMockForAbstractClass)$")
  arguments: (_ . (argument (class_constant_access_expression . (_) @type)))) @expr.cast

[
  (member_call_expression object: (_) @object name: (name) @name arguments: (_ (variadic_placeholder)))
  (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_ (variadic_placeholder)))
  (member_access_expression object: (_) @object name: (name) @name)
  (nullsafe_member_access_expression object: (_) @object name: (name) @name)
  (scoped_property_access_expression scope: (_) @object name: (variable_name (name) @name) @claimed)
] @expr.member
(function_call_expression function: (_) @inner arguments: (_ (variadic_placeholder))) @expr.same
[
  (function_call_expression function: (_) @callee arguments: (_) @arguments)
  (member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
  (nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (_) @arguments)
  (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_) @arguments)
] @expr.call
(object_creation_expression . (anonymous_class (arguments)? @arguments) @callee) @expr.new
(object_creation_expression . (_) @callee (arguments)? @arguments) @expr.new
(class_constant_access_expression . (_) @inner (name) @_c @claimed (#eq? @_c "class")) @expr.same
(class_constant_access_expression . (_) @object (name) @name) @expr.member
(argument name: (_) @name (_) @inner) @expr.keyword
(argument (variadic_unpacking (_) @inner)) @expr.spread

; Callables that are written as data: `[$this, 'method']`, `[Type::class, 'method']`, and a function's name.
(array_creation_expression
  . (array_element_initializer . [(variable_name) (class_constant_access_expression) (member_access_expression) (object_creation_expression)] @object .)
  . (array_element_initializer . [(string) (encapsed_string)] @name .) .
  (#match? @name "^.\\w+.$")) @use.references @quiet
(function_call_expression
  function: (_) @_f (#match? @_f "^\\\\?(array_(map|filter|walk|reduce)|u[ak]?sort|call_user_func(_array)?|add_(action|filter)|\\w+_(callback|handler|function|register))$")
  arguments: (_ (argument (string) @name @use.references @quiet (#match? @name "^'\\w+'$"))))

(string . (string_content) @_s @expr.path @quiet . (#match? @_s "^[A-Z][\\w\\\\]*::\\w+$"))
(member_call_expression
  object: [(member_call_expression object: (_) @object) (variable_name) @object (member_access_expression) @object]
  name: (_) @_m (#eq? @_m "method")
  arguments: (_ . (argument (string) @name @use.patches @quiet)))

(subscript_expression . (_) @object) @expr.index
(array_creation_expression (array_element_initializer (_) @inner .)*) @expr.list
[
  (argument (_) @inner .)
  (parenthesized_expression (_) @inner)
  (clone_expression (_) @inner)
  (error_suppression_expression (_) @inner)
  (assignment_expression right: (_) @inner)
  (augmented_assignment_expression left: (_) @inner operator: "??=" right: (_) @inner)
  (binary_expression left: (_) @inner operator: "??" right: (_) @inner)
  (conditional_expression body: (_) @inner alternative: (_) @inner)
  (conditional_expression condition: (_) @inner alternative: (_) @inner)
  (match_expression body: (_ (_ return_expression: (_) @inner)+))
  (relative_name . (name) @inner)
  (named_type (_) @inner) @annotation
  (optional_type (_) @inner)
  (union_type (_)+ @inner)
  (intersection_type (_)+ @inner)
  (disjunctive_normal_form_type (_)+ @inner)
  (type_list (_)+ @inner)
] @expr.same
(qualified_name (_)+ @ignore) @expr.path
((primitive_type) @_t @expr.nothing (#any-of? @_t "null" "false" "void"))
[(name) (primitive_type)] @expr.name
[(null) (throw_expression)] @expr.nothing
([(string) (encapsed_string) (heredoc) (nowdoc) (integer) (float) (boolean) (binary_expression) (unary_op_expression)] @expr.literal (#set! type "string"))

; Tests: PHPUnit and Pest

(class_declaration name: (_) @name) @suite
(class_declaration (base_clause) body: (_ (method_declaration name: (_) @name (#match? @name "^test")) @test))
(method_declaration attributes: (_ (_ (attribute . (_) @_a (#match? @_a "(^|\\\\)Test$|^__test$")))) name: (_) @name) @test
(method_declaration name: (_) @_n (#match? @_n "^(setUp|tearDown)(BeforeClass|AfterClass)?$")) @flag.setup
(method_declaration attributes: (_ (_ (attribute . (_) @_a (#match? @_a "(^|\\\\)(Before|After)(Class)?$|^__setup$"))))) @flag.setup
(attribute . (_) @_a (#match? @_a "(DataProvider|Depends|^__uses)$") parameters: (_ . (argument (_) @name @expr.member @quiet)))
(expression_statement
  [
    (function_call_expression function: (name) @_f arguments: (_ . (argument [(string) (encapsed_string)] @name)))
    (member_call_expression object: (function_call_expression function: (name) @_f arguments: (_ . (argument [(string) (encapsed_string)] @name))))
  ]
  (#any-of? @_f "it" "test")) @test
