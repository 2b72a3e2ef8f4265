; The nodes that jsdoc.ts makes of the types in comments.

(doc_type (_)* @inner) @expr.same @annotation @inert
(doc_list (_) @inner) @expr.list
(doc_path) @expr.path @quiet
(doc_member (_) @object (doc_word) @name) @expr.member @quiet
(doc_module (doc_word) @source) @expr.module @flag.erased
(doc_unknown) @expr.unknown
((doc_typedef (doc_word) @name (doc_type (_) @value @claimed)) @define.alias @flag.hoisted @inert (#set! scope "module"))

(formal_parameters (identifier) @name @define.parameter . (doc_type) @type)
(formal_parameters (assignment_pattern left: (identifier) @name right: (_) @value) @define.parameter . (doc_type) @type)
(doc_result (doc_type) @result)
(variable_declarator name: (identifier) @name value: (_)? @value (doc_type) @type) @define.variable
(field_definition property: (_) @name value: (_)? @value (doc_type) @type) @define.field
(assignment_expression left: (member_expression) @name right: (_) @value (doc_type) @type) @assign
