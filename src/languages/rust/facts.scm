; The tree is reshaped first (syntax.ts): an item holds its attributes and its `where` bounds, tuple fields have names,
; and a macro's tokens are parsed.

; Modules

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @inert
(mod_item name: (_) @alias path: (_) @source) @import
(mod_item name: (_) @name body: (_)) @define.namespace @suite
(extern_crate_declaration name: (_) @path alias: (_)? @alias) @import
[(use_declaration) (scoped_use_list path: (_) @path)] @import.group
(use_declaration argument: [(identifier) (scoped_identifier)] @path @import)
(use_list [(identifier) (scoped_identifier) (self)] @path @import)
(use_as_clause path: (_) @path alias: (_) @alias) @import
(use_wildcard (_)? @path) @import.all
[(visibility_modifier) (lifetime) (label) (token_tree_pattern) (inner_attribute_item)] @ignore

[
  (use_declaration (visibility_modifier))
  (extern_crate_declaration (visibility_modifier))
  (mod_item (visibility_modifier))
  (function_item (visibility_modifier))
  (function_signature_item (visibility_modifier))
  (struct_item (visibility_modifier))
  (union_item (visibility_modifier))
  (enum_item (visibility_modifier))
  (trait_item (visibility_modifier))
  (type_item (visibility_modifier))
  (const_item (visibility_modifier))
  (static_item (visibility_modifier))
  (field_declaration (visibility_modifier))
  (enum_variant)
  (macro_definition (attribute_item) @_a (#match? @_a "macro_export"))
] @flag.exported
(trait_item body: (_ (_) @flag.exported))
(impl_item trait: (_) body: (_ (_) @flag.exported))

; Attributes

((attribute_item (attribute . (identifier) @_a)) @inert (#any-of? @_a "allow" "warn" "deny" "forbid" "expect" "doc" "inline" "cold" "must_use"))
((inner_attribute_item (attribute . (identifier) @_a)) @inert (#any-of? @_a "allow" "warn" "deny" "forbid" "expect" "doc"))
(attribute
  . (identifier) @claimed
  (#match? @claimed "^(allow|warn|deny|forbid|expect|doc|inline|cold|must_use|cfg|cfg_attr|derive|repr|path|macro_use|macro_export|deprecated|non_exhaustive|track_caller|ignore|should_panic|default|link|link_name)$"))
(attribute . [(identifier) (scoped_identifier)] @as.decorates @quiet)
(attribute . (identifier) @_a (#not-eq? @_a "derive") arguments: (_) @ignore)
(attribute . (scoped_identifier) arguments: (_) @ignore)

; Functions

[(function_item name: (_) @name return_type: (_)? @type) (function_signature_item name: (_) @name return_type: (_)? @type)] @define.function
(closure_expression return_type: (_)? @type body: (_) @return) @define.function
(function_type return_type: (_)? @type) @define.function
(return_expression (_)? @return) @expr.nothing
(self_parameter (self) @name) @define.parameter @flag.receiver
(parameter pattern: (self) @flag.receiver)
(parameter pattern: _ @name type: (_) @type) @define.parameter
(variadic_parameter) @define.parameter @flag.rest
(closure_parameters
  [(identifier) (mut_pattern) (ref_pattern) (reference_pattern) (tuple_pattern) (tuple_struct_pattern) (struct_pattern) (slice_pattern) "_"] @name @define.parameter)
(function_type
  parameters: (_ [(type_identifier) (scoped_type_identifier) (generic_type) (reference_type) (primitive_type) (tuple_type) (array_type) (pointer_type)] @type @define.parameter))
(type_parameter name: (_) @name bounds: (_)? @type) @define.type_parameter
(const_parameter name: (_) @name type: (_) @type) @define.type_parameter

; Types. Only a trait's methods can be replaced.

[(struct_item name: (_) @name) (union_item name: (_) @name)] @define.class @flag.final
(enum_item name: (_) @name) @define.enum @flag.final
(enum_variant name: (_) @name type: (_) @type @claimed) @define.class @flag.final
(enum_variant name: (_) @name !type value: (_)? @body) @define.field
(field_declaration name: (_) @name type: (_) @type) @define.field
(ordered_field_declaration_list (field_declaration) @flag.local)
(trait_item name: (_) @name) @define.interface
(trait_item body: (_ (function_signature_item) @is.abstract))
[(function_item (function_modifiers "async")) (function_signature_item (function_modifiers "async"))] @is.promise
(trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @base))
(type_item name: (_) @name type: (_) @type) @define.type
(associated_type name: (_) @name bounds: (_)? @type) @define.type
(impl_item type: (_) @owner) @define.extension
; The members of such a block say all that it does, so adding one is no change to the file's top level.
(impl_item "impl" @inert trait: (_)? @inert "for"? @inert type: (_) @inert body: (_ "{" @inert (function_item)+ "}" @inert) !type_parameters)
(mod_item (attribute_item)* @inert (visibility_modifier)? @inert "mod" @inert name: (_) @inert body: (_ "{" @inert "}" @inert) (#not-match? @inert "^#\\[(?!cfg\\(test\\))"))
; The arguments of these traits are not what the type contains.
(impl_item trait: (generic_type type: (_) @base (#match? @base "\\b((Try)?(From|Into)|As(Ref|Mut)|Borrow|Partial(Eq|Ord)|Index(Mut)?|Extend|FromIterator|Add|Sub|Mul|Div)$")))
(impl_item trait: (_) @base (#not-match? @base "^[\\w:]*\\b((Try)?(From|Into)|As(Ref|Mut)|Borrow|Partial(Eq|Ord)|Index(Mut)?|Extend|FromIterator|Add|Sub|Mul|Div)<"))
(impl_item
  trait: (_) @_t (#match? @_t "^(\\w+::)*Deref$")
  body: (_ (type_item) @base))
; The language and its library call these, through operators, loops, `?`, `into` and formatting.
(impl_item
  trait: (_) @_t
  (#match? @_t "^(\\w+::)*((Add|Sub|Mul|Div|Rem|Bit\\w+|Sh[lr])(Assign)?|Neg|Not|As(Mut|Ref)|(Borrow|Deref|Index)(Mut)?|Clone|Debug|Default|Display|Drop|(Partial)?(Eq|Ord)|Error|Extend|(Try)?(From|Into)|FromStr|Future|Hash|\\w*Iterator|Read|Write|To(Owned|String))\\b")
  body: (_ (function_item) @flag.implicit))

; Macros. What the body of one defines has no name until it is expanded.

(macro_definition name: (_) @name) @define.macro
(macro_rule right: (_) @scope)
[(function_item name: (metavariable)) (struct_item name: (_) @_n (#match? @_n "^\\$"))] @flag.local
(macro_invocation macro: (identifier) @expr.name (#set! space "macro"))
(macro_invocation macro: (_) @_m (#eq? @_m "vec") (token_tree . (_)? @inner)) @expr.list
((macro_invocation macro: (_) @callee) @expr.call (#set! shapeless))
(token_tree (assignment_expression left: (identifier) @quiet))
[(token_tree (identifier) @quiet) (token_repetition (identifier) @quiet)]
((metavariable) @expr.name (#eq? @expr.name "$crate") (#set! name "crate") (#set! space "path"))

; Variables

[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @scope
[(const_item name: (_) @name type: (_) @type value: (_)? @value) (static_item name: (_) @name type: (_) @type value: (_)? @value)] @define.variable @flag.hoisted
(let_declaration pattern: (_) @name type: (_) @type (#not-match? @type "\\b_\\b") value: (_)? @value) @define.variable
(let_declaration pattern: (_) @name type: (_) @_t (#match? @_t "\\b_\\b") value: (_)? @value) @define.variable
(let_declaration pattern: (_) @name !type value: (_)? @value) @define.variable
(let_condition pattern: (_) @name value: (_) @value) @define.variable
((for_expression pattern: (_) @name value: (_) @value) @define.variable (#set! each))
(match_expression value: (_) @value body: (_ (match_arm pattern: (_ . (_) @name)) @define.variable))
(token_tree (match_pattern . (_) @name) @define.variable @scope)
; An assignment cannot change a type, so it only helps where the first value was `None` or left out.
(assignment_expression left: (identifier) @name right: (_) @value (#match? @value "^[A-Z]")) @assign

; In a pattern, a name with a capital is a constant or a variant, and binds nothing.
([
  (match_pattern (identifier) @pattern.same)
  (or_pattern (identifier) @pattern.same)
  (tuple_pattern (identifier) @pattern.same)
  (slice_pattern (identifier) @pattern.same)
  (tuple_struct_pattern (identifier) @pattern.same)
  (field_pattern (identifier) @pattern.same)
  (reference_pattern (identifier) @pattern.same)
  (captured_pattern (identifier) @pattern.same)
  (let_condition pattern: (identifier) @pattern.same)
] (#match? @pattern.same "^[A-Z]"))
((tuple_struct_pattern type: (_) @_t (#match? @_t "^(\\w+::)*(Some|Ok)$") (_) @inner) @pattern.same (#set! through))
[(tuple_struct_pattern type: (_) @type [(field_pattern) (remaining_field_pattern)]+ @inner) (struct_pattern type: (_) @type (field_pattern)* @inner)] @pattern.same
(tuple_struct_pattern type: (_) @as.references)
[(field_pattern name: (_) @key pattern: _ @inner) (field_pattern name: (shorthand_field_identifier) @key @inner)] @pattern.field
[(tuple_pattern [(_) "_"]* @inner) (slice_pattern [(_) "_"]* @inner)] @pattern.list
[(mut_pattern (_) @inner .) (ref_pattern (_) @inner .) (reference_pattern (_) @inner .) (or_pattern) (captured_pattern)] @pattern.same

; Expressions

(call_expression
  function: (scoped_identifier) @_f @as.calls
  (#match? @_f "\\b(Box|Rc|Arc|Pin|ManuallyDrop)::(new|pin|clone)$|\\bCow::(Borrowed|Owned)$")
  arguments: (_ . (_) @inner .)) @expr.same
(call_expression
  function: (_) @_f @as.calls
  (#match? @_f "^(Some|Ok|((\\w+::)*)(Mutex|RwLock|RefCell)::new)$")
  arguments: (_ . (_) @inner .)) @expr.list
(call_expression function: (scoped_identifier path: (_) @type name: (_) @_n (#eq? @_n "default")) @as.calls @quiet) @expr.cast
(call_expression function: (_) @callee arguments: (_) @arguments) @expr.call
((struct_expression name: (_) @callee) @expr.new (#set! shapeless))
(struct_expression
  body: (_ [(field_initializer field: (_) @name) (shorthand_field_initializer (identifier) @name)] @use.reads)) @object
(field_expression value: (_) @object field: (_) @name) @expr.member
([(identifier) (type_identifier)] @expr.self (#eq? @expr.self "Self"))
([(scoped_identifier path: [(identifier) (self)] @expr.name) (scoped_type_identifier path: [(identifier) (self)] @expr.name)]
  (#not-eq? @expr.name "Self") (#set! space "path"))
[(scoped_identifier path: (_) @object name: (_) @name) (scoped_type_identifier path: (_) @object name: (_) @name)] @expr.member
[(scoped_identifier !path name: (_) @inner) (scoped_type_identifier !path name: (_) @inner)] @expr.same
([
  (generic_type type: (_) @object type_arguments: (_ (_)* @inner))
  (generic_type_with_turbofish type: (_) @object type_arguments: (_ (_)* @inner))
  (generic_function function: (_) @object type_arguments: (_ (_)* @inner))
] @expr.index (#not-match? @inner "^'") (#set! generic))
(index_expression . (_) @inner (range_expression)) @expr.same
(index_expression . (_) @object (_) @inner) @expr.index
((binary_expression left: (_) @object operator: "+") @use.calls (#set! name "add") (#set! quiet))
((binary_expression left: (_) @object operator: "-") @use.calls (#set! name "sub") (#set! quiet))
((binary_expression left: (_) @object operator: "*") @use.calls (#set! name "mul") (#set! quiet))
((binary_expression left: (_) @object operator: "/") @use.calls (#set! name "div") (#set! quiet))
((binary_expression left: (_) @object operator: ["==" "!="]) @use.calls (#set! name "eq") (#set! quiet))
((index_expression . (_) @object) @use.calls (#set! name "index") (#set! quiet))
(try_expression (_) @inner) @expr.through
(type_cast_expression type: (_) @type) @expr.cast
(type_binding name: (_) @claimed type: (_) @inner) @expr.same
[
  (parenthesized_expression (_) @inner)
  (reference_expression value: (_) @inner)
  (unary_expression (_) @inner)
  (await_expression (_) @inner)
  (unsafe_block (_) @inner)
  (async_block (_) @inner)
  (block (_) @inner .)
  (expression_statement [(if_expression) (match_expression) (block) (unsafe_block)] @inner)
  (if_expression consequence: (_) @inner alternative: (_ (_) @inner))
  (match_expression body: (_ (match_arm value: (_) @inner)+))
  (reference_type type: (_) @inner)
  (pointer_type type: (_) @inner)
  (abstract_type trait: (_) @inner)
  (dynamic_type trait: (_) @inner)
  (higher_ranked_trait_bound type: (_) @inner)
  (bracketed_type (_) @inner)
  (qualified_type type: (_) @inner)
] @expr.same
([(bounded_type (_)+ @inner) (trait_bounds (_)+ @inner)] @expr.same (#not-match? @inner "^['?]"))
[(array_expression . (_)? @inner) (array_type element: (_) @inner)] @expr.list
[(tuple_expression (_)+ @inner) (tuple_type (_)+ @inner)] @expr.tuple
[(type_identifier) (scoped_type_identifier) (type_arguments)] @annotation
((identifier) @expr.nothing (#eq? @expr.nothing "None"))
[(expression_statement) (break_expression) (continue_expression)] @expr.nothing
((type_identifier) @expr.name (#set! space "type"))
([(super) (crate)] @expr.name (#set! space "path"))
[(identifier) (self)] @expr.name
([(string_literal) (raw_string_literal)] @expr.literal (#set! type "str"))
([(primitive_type) (unit_type) (integer_literal) (float_literal) (boolean_literal) (char_literal) (range_expression) (binary_expression)]
  @expr.literal (#set! type "scalar"))

; A test that runs one of the package's programs calls its `main`.
([
  (macro_invocation macro: (_) @_f (token_tree . (string_literal (string_content) @source)))
  (call_expression function: (_) @_f arguments: (_ . (string_literal (string_content) @source)))
] @use.calls (#match? @_f "^env$|cargo_bin(_cmd)?$") (#match? @source "^CARGO_BIN_EXE_|^[a-z][\\w-]*$") (#set! spell.source "bin %.main") (#set! quiet))

; Tests. In a test module, a macro at the top level is taken to make the test that it names first.

(function_item
  (attribute_item (attribute . (_) @_a (#match? @_a "(^|::)(\\w*test|test_case|bench|quickcheck)$")))
  name: (_) @name) @test
(mod_item
  (attribute_item) @_a (#match? @_a "cfg\\((all\\()?test\\b")
  body: (_ [(macro_invocation (token_tree . (identifier) @name)) (expression_statement (macro_invocation (token_tree . (identifier) @name)))] @test))
