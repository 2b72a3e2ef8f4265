(call !receiver method: (_) @_m (#any-of? @_m "require" "load") arguments: (_ . (string . (string_content) .) @source)) @import.file
(call !receiver method: (_) @_m (#eq? @_m "require_relative") arguments: (_ . (string . (string_content) .) @source) (#set! spell.source "./%")) @import.file
(call method: (_) @_m (#eq? @_m "autoload") arguments: (_ . (_) . (string . (string_content) .) @source)) @import.file
(call
  !receiver
  method: (_) @_m (#eq? @_m "require")
  arguments: (_ . (call method: (_) @_e (#eq? @_e "expand_path") arguments: (_ . (string) @source . (_) @_d (#eq? @_d "__FILE__"))))
  (#set! spell.source "./_/%")) @import.file
(call
  !receiver
  method: (_) @_m (#eq? @_m "require")
  arguments: (_ . (call method: (_) @_e (#eq? @_e "expand_path") arguments: (_ . (string) @source . (_) @_d (#match? @_d "^(__dir__|File.dirname.__FILE__.)$"))))
  (#set! spell.source "./%")) @import.file
(program (call !receiver method: (_) @_m (#any-of? @_m "require" "require_relative")) @inert)

; Classes and modules

(program
  [(class name: (constant) @owner !superclass) (module name: (constant) @owner)] @define.extension
  (#any-of? @owner "Array" "Hash" "String" "Symbol" "Integer" "Float" "Range" "Regexp" "Time" "Date" "File" "IO" "Proc" "Set"))
(class name: (_) @name) @define.class
(module name: (_) @name) @define.class @flag.namespace
[(class name: (scope_resolution scope: (_) @ignore)) (module name: (scope_resolution scope: (_) @ignore))]
(superclass (_) @base)
(assignment
  left: (constant) @name
  right: (call receiver: (_) @_r (#any-of? @_r "Struct" "Data" "Class" "Module") method: (_) @_m (#any-of? @_m "new" "define") block: (_)? @defined @body) @define.class
) @extent
(assignment left: (constant) right: (call receiver: (_) @_r (#eq? @_r "Class") arguments: (_ . [(constant) (scope_resolution)] @base)))
(call
  receiver: (constant) @_r (#any-of? @_r "Struct" "Data")
  method: (_) @_m (#any-of? @_m "new" "define")
  arguments: (_ (simple_symbol) @name @define.field))
; `Class.new(Base) { … }` with no name, as tests make them.
(call receiver: (_) @_r (#eq? @_r "Class") method: (_) @_m (#eq? @_m "new") arguments: (_ . (_) @inner)) @expr.same
(call
  receiver: (_) @_r (#eq? @_r "Class")
  method: (_) @_m (#eq? @_m "new")
  arguments: (_ . (_) @type @as.inherits)?
  block: (_) @define.class @flag.local)

(call !receiver method: (_) @_m (#eq? @_m "include") arguments: (_ [(constant) (scope_resolution)] @base @flag.mixin))
(call !receiver method: (_) @_m (#eq? @_m "prepend") arguments: (_ [(constant) (scope_resolution)] @base @flag.mixin) (#set! prepended))
; A class may be extended from outside: `Type.include(Mixin)`, `Type.class_eval { … }`.
(call
  receiver: [(constant) (scope_resolution)] @owner
  method: (_) @_m (#any-of? @_m "include" "extend")
  arguments: (_ [(constant) (scope_resolution)] @base @flag.mixin) @define.extension)
(call
  receiver: [(constant) (scope_resolution)] @owner
  method: (_) @_m (#eq? @_m "prepend")
  arguments: (_ [(constant) (scope_resolution)] @base @flag.mixin) @define.extension
  (#set! prepended))
(call receiver: [(constant) (scope_resolution)] @owner method: (_) @_m (#any-of? @_m "class_eval" "module_eval") block: (_) @define.extension)
(singleton_method
  name: (_) @_n (#eq? @_n "included")
  body: (_ (call receiver: (identifier) method: (_) @_m (#any-of? @_m "extend" "include") arguments: (_ [(constant) (scope_resolution)] @base))))
(call !receiver method: (_) @_m (#any-of? @_m "extend" "helpers" "register") arguments: (_ [(constant) (scope_resolution)] @base))
(program (call !receiver method: (_) @_m (#eq? @_m "include") arguments: (_ [(constant) (scope_resolution)] @path @import.all) (#set! relative)))
; A module's `ClassMethods` are, by convention, added to the classes that include it.
(module "module" @base @expr.name body: (_ (module name: (constant) @_n (#eq? @_n "ClassMethods"))) (#set! name "ClassMethods"))

; What these blocks define belongs to the class around them.
(call method: (_) @_m (#any-of? @_m "included" "class_methods" "helpers") !arguments block: (_) @defined)

; Methods

(method name: (_) @name (#eq? @name "initialize")) @define.constructor
[(method name: (_) @name) (singleton_method object: (self) name: (_) @name)] @define.function
(singleton_method object: (constant) @owner name: (_) @name) @define.function
(singleton_method name: (_) @name) @define.function
[(method name: (setter (_) @claimed)) (singleton_method name: (setter (_) @claimed))]
[(singleton_method) @flag.static (singleton_class body: (_ (method) @flag.static))]
(call !receiver method: (_) @_m (#match? @_m "^define_(singleton_)?method$") arguments: (_ . (simple_symbol) @name) block: (_) @define.function) @extent
(call !receiver method: (_) @_m (#eq? @_m "scope") arguments: (_ . (simple_symbol) @name . (lambda body: (_) @defined) @define.function @flag.static)) @extent
(lambda body: (_) @defined) @define.function
([(block) (do_block)] @define.function @expr.unknown (#set! uncounted))
(body_statement (identifier) @_p (#eq? @_p "private") (method) @flag.private)
(call !receiver method: (_) @_m (#eq? @_m "private") arguments: (_ (method) @flag.private))
(body_statement (identifier) @_p @inert (#any-of? @_p "private" "protected" "public"))
; Ruby and its core library call these by their names.
([(method name: (_) @_n) (singleton_method name: (_) @_n)] @flag.implicit
  (#match? @_n "^(\\W+|to_\\w+|inspect|hash|eql\\?|each|coerce|call|new|method_missing|const_missing|respond_to_missing\\?|initialize_(copy|dup|clone)|marshal_\\w+|included|extended|prepended|inherited|method_added|deconstruct(_keys)?)$"))

; A class that computes the name of a method may call any of its own.
(body_statement (method) @flag.implicit (#match? @_c "(?<![.\\w])(send|__send__|public_send)[( ](?!:\\w)")) @_c

; `attr_reader :a` is a method that gives `@a`.
(call
  !receiver
  method: (_) @_m (#match? @_m "^(attr|[cm]?attr_(reader|accessor)|class_attribute)$")
  arguments: (_ (simple_symbol) @name @value @define.field)
  (#set! repeated))
(call
  !receiver
  method: (_) @_m (#match? @_m "^(attr|attr_(reader|accessor))$")
  arguments: (_ (simple_symbol) @name @expr.member @quiet)
  (#set! spell.name "@%"))
(call
  !receiver
  method: (_) @_m (#match? @_m "^([cm]?attr_(writer|accessor)|class_attribute)$")
  arguments: (_ (simple_symbol) @name @key @define.field)
  (#set! spell.key "%=")
  (#set! repeated))
(call
  !receiver
  method: (_) @_m (#any-of? @_m "belongs_to" "has_one" "has_many" "has_and_belongs_to_many" "attribute")
  arguments: (_ (simple_symbol) @name @define.field))
(call !receiver method: (_) @_m (#eq? @_m "delegate") arguments: (_ (simple_symbol) @name @define.field (pair key: (_) @_k (#eq? @_k "to"))))
(call !receiver method: (_) @_m (#eq? @_m "def_delegators") arguments: (_ . (_) (simple_symbol) @name @define.field))
(call !receiver method: (_) @_m (#eq? @_m "def_delegator") arguments: (_ (simple_symbol) @name @define.field .))
(singleton_class
  body: (_
    [
      (alias alias: (_) @name @expr.member @as.references)
      (call method: (_) @_m arguments: (_ . (simple_symbol) . (simple_symbol) @name @expr.member @as.references))
    ])
  (#eq? @_m "alias_method")
  (#set! object "self"))
(alias name: (_) @name alias: (_) @value) @define.alias
(alias alias: (_) @name @expr.member @as.references)
(call !receiver method: (_) @_m (#eq? @_m "alias_method") arguments: (_ . (simple_symbol) @name . (simple_symbol) @value)) @define.alias
(call !receiver method: (_) @_m (#eq? @_m "alias_method") arguments: (_ . (simple_symbol) . (simple_symbol) @name @expr.member @as.references))
(undef (_) @claimed)

[(method body: (_) @return) (singleton_method body: (_) @return) (block body: (_) @return) (do_block body: (_) @return)]
(return (argument_list . (_) @return .))

[(method_parameters (identifier) @name @define.parameter) (lambda_parameters (identifier) @name @define.parameter) (block_parameters (identifier) @name @define.parameter)]
(optional_parameter name: (_) @name value: (_) @value) @define.parameter
(keyword_parameter name: (_) @name value: (_)? @value) @define.parameter @flag.keyword
[(splat_parameter name: (_)? @name) (forward_parameter)] @define.parameter @flag.rest
(hash_splat_parameter name: (_)? @name) @define.parameter @flag.keywords
[(block_parameter name: (_) @name) (destructured_parameter (identifier) @name)] @define.variable

; Variables

[(then) (else) (do) (if_modifier) (unless_modifier)] @branch
(assignment left: (constant) @name right: (_) @value) @define.variable @flag.hoisted
(operator_assignment left: (constant) @name right: (_) @value) @define.variable @flag.hoisted
(assignment left: (identifier) @name @claimed right: (_) @value (#set! scope "closure")) @define.variable @flag.local
(operator_assignment left: (identifier) @name operator: "||=" right: (_) @value) @define.variable @flag.local @branch
(assignment left: (left_assignment_list) @name right: (_) @value) @define.variable @flag.local
[
  (assignment left: [(instance_variable) (class_variable)] @name right: (_) @value)
  (operator_assignment left: [(instance_variable) (class_variable)] @name operator: "||=" right: (_) @value)
] @assign
(binary left: [(identifier) (instance_variable)] @name operator: "<<" right: (_) @inner) @assign @value @expr.list
(for pattern: (_) @name value: (in (_) @value) (#set! each)) @define.variable @flag.local
(rescue exceptions: (_)? @type variable: (_ (identifier) @name)) @define.variable @flag.local
[
  (in_clause pattern: (identifier) @name)
  (array_pattern (identifier) @name)
  (find_pattern (identifier) @name)
  (keyword_pattern value: (identifier) @name)
  (keyword_pattern key: (_) @name !value)
  (match_pattern pattern: (identifier) @name)
  (as_pattern value: (_) @type name: (_) @name)
] @define.variable @flag.local
(call receiver: (identifier) @name method: (_) @_m (#any-of? @_m "is_a?" "kind_of?" "instance_of?") arguments: (_ . (_) @type)) @assign
(case value: (identifier) @name (when pattern: (_ [(constant) (scope_resolution)] @type)) @assign)
(call receiver: (_) @value method: (_) @_m (#any-of? @_m "tap" "then") block: (_ parameters: (_ . (identifier) @name @flag.hoisted) body: (_) @assign))
[(left_assignment_list) (destructured_left_assignment)] @pattern.list

; Expressions

[
  (assignment left: (call receiver: (_) @object method: (_) @name) @expr.call right: (_) @argument (#set! spell.name "%="))
]
(operator_assignment left: (call receiver: (_) @object method: (_) @name) (#set! spell.name "%=")) @use.calls @quiet
(call receiver: (self) method: (_) @_m @claimed (#eq? @_m "class")) @expr.self
(call receiver: (_) @callee method: (_) @_m @claimed (#eq? @_m "new") arguments: (_)? @arguments block: (_)? @argument) @expr.new
(call receiver: (_) @object method: (_) @name (#eq? @name "new")) @use.calls @quiet
(call !receiver method: (identifier) @_m @callee @expr.self (#eq? @_m "new") arguments: (_)? @arguments block: (_)? @argument) @expr.new
(call !receiver method: (_) @_m (#any-of? @_m "raise" "fail") arguments: (_ . [(constant) (scope_resolution)] @object) (#set! name "<new>")) @use.calls @quiet
(call receiver: (_) @inner method: (_) @_m @claimed (#any-of? @_m "dup" "clone" "freeze" "tap" "itself")) @expr.same
(call method: (super) @claimed arguments: (_)? @arguments block: (_)? @argument (#set! object "super")) @expr.call
((super) @expr.member (#set! object "super") (#set! calls))

; Methods that are named by a symbol.
(call
  receiver: (_)? @object
  method: (_) @_m (#any-of? @_m "send" "__send__" "public_send" "try" "try!")
  arguments: (_ . (simple_symbol) @name @expr.member))
(call
  receiver: (_)? @object
  method: (_) @_m (#any-of? @_m "method" "instance_method" "public_method" "to_enum" "enum_for")
  arguments: (_ . (simple_symbol) @name @expr.member @as.references @quiet))
(call
  !receiver
  method: (_) @_m (#match? @_m "^((before|after|around)_\\w+|validate|helper_method|rescue_from)$")
  arguments: (_
    [
      (simple_symbol) @name @expr.member @as.references @quiet
      (pair key: (_) @_k (#any-of? @_k "if" "unless" "with") value: (simple_symbol) @name @expr.member @as.references @quiet)
    ]))
(call
  receiver: (call method: (_) @_e (#match? @_e "^(allow|expect)(_any_instance_of)?$") arguments: (_ . (_) @object))
  arguments: (_
    [
      (call method: (_) @_m arguments: (_ . (simple_symbol) @name))
      (call receiver: (call method: (_) @_m arguments: (_ . (simple_symbol) @name)))
      (call receiver: (call receiver: (call method: (_) @_m arguments: (_ . (simple_symbol) @name))))
    ] @use.patches @quiet)
  (#any-of? @_m "receive" "have_received"))
(call receiver: (_) @object method: (_) @_m (#any-of? @_m "stub" "stubs" "expects") arguments: (_ . (simple_symbol) @name)) @use.patches @quiet
(pair key: (hash_key_symbol) @name !value) @use.calls @quiet
(call receiver: (_) @inner arguments: (_ (block_argument (simple_symbol)) @expr.each) (#set! uncounted))
(block_argument (simple_symbol) @name @expr.member) @object
((block_argument) @expr.unknown (#set! uncounted))

(call receiver: (_) @object method: (_) @name arguments: (_)? @arguments block: (_)? @argument) @expr.call
(call receiver: (_) @object !method arguments: (_) @arguments (#set! name "call")) @expr.call
(call method: (_) @name arguments: (_)? @arguments block: (_)? @argument (#set! space "call")) @expr.call
(argument_list (pair key: (hash_key_symbol) @name value: (_)? @inner) @expr.keyword)
(argument_list (pair) @expr.spread)
[(splat_argument (_)? @inner) (hash_splat_argument) (forward_argument)] @expr.spread
(element_reference object: (_) @object) @expr.index
(assignment left: (element_reference object: (_) @object) (#set! name "[]=")) @use.calls @quiet
(element_reference object: (_) @object (#set! name "[]")) @use.calls @quiet
(binary left: (_) @object operator: ["<<" "+" "-" "*" "/" "<=>" "=~" "===" "|" "&"] @name) @use.calls @quiet

(scope_resolution scope: (_) @object name: (_) @name) @expr.member
(scope_resolution !scope name: (_) @claimed) @expr.path
[(instance_variable) (class_variable)] @name @expr.member @quiet
((identifier) @_n @expr.self (#eq? @_n "new") (#set! calls))
((identifier) @name @expr.name (#set! calls))
(constant) @expr.name
(self) @expr.this

[
  (body_statement (_) @inner . [(rescue) (ensure)])
  (begin (_) @inner . [(rescue) (ensure)])
  (body_statement (_) @inner .)
  (block_body (_) @inner .)
  (begin (_) @inner .)
  (then (_) @inner .)
  (else (_) @inner .)
  (parenthesized_statements (_) @inner .)
  (if consequence: (_) @inner alternative: (_)? @inner)
  (elsif consequence: (_) @inner alternative: (_)? @inner)
  (unless consequence: (_) @inner alternative: (_)? @inner)
  (case [(when body: (_) @inner) (else) @inner]+)
  (if_modifier body: (_) @inner)
  (unless_modifier body: (_) @inner)
  (conditional consequence: (_) @inner alternative: (_) @inner)
  (binary left: (_) @inner operator: ["||" "or"] right: (_) @inner)
  (binary operator: ["&&" "and"] right: (_) @inner)
  (assignment right: (_) @inner)
  (operator_assignment right: (_) @inner)
  (exceptions (_)+ @inner)
] @expr.same
(array (_)* @inner) @expr.list
(right_assignment_list (_)+ @inner) @expr.tuple
[(nil) (return)] @expr.nothing
([(string) (chained_string) (heredoc_beginning) (subshell)] @expr.literal (#set! type "String"))
([(simple_symbol) (delimited_symbol)] @expr.literal (#set! type "Symbol"))
([(string_array) (symbol_array)] @expr.literal (#set! type "Array"))
((hash) @expr.literal (#set! type "Hash"))
((integer) @expr.literal (#set! type "Integer"))
((float) @expr.literal (#set! type "Float"))
((regex) @expr.literal (#set! type "Regexp"))
((range) @expr.literal (#set! type "Range"))
([(true) (false)] @expr.literal (#set! type "Boolean"))

; Tests: Minitest, test-unit and RSpec

(class name: (_) @name) @suite
(method name: (_) @name (#match? @name "^test_")) @test
(call receiver: (identifier) @_c (#match? @_c "^(c|config)$") method: (_) @_m (#any-of? @_m "include" "extend") arguments: (_ . [(constant) (scope_resolution)] @path @import.all @flag.unbound))
(call
  method: (_) @_d (#match? @_d "^(describe|context|shared_\\w+)$")
  block: (_ body: (_ (call !receiver method: (_) @_m (#eq? @_m "include") arguments: (_ [(constant) (scope_resolution)] @path @import.all))))
  (#set! relative))
(method name: (_) @_n (#any-of? @_n "setup" "teardown")) @flag.setup
(call method: (_) @_m (#any-of? @_m "describe" "context" "feature") arguments: (_ . (_) @name) block: (_)) @suite
(call !receiver method: (_) @_m (#any-of? @_m "it" "specify" "test" "scenario" "should") arguments: (_ . (string) @name) block: (_)) @test
(call
  method: (_) @_m (#eq? @_m "describe")
  arguments: (_ . [(constant) (scope_resolution)] @value)
  block: (_ body: (_) @define.variable @flag.hoisted)
  (#set! name "described_class"))
(call
  method: (_) @_m (#eq? @_m "describe")
  arguments: (_ . [(constant) (scope_resolution)] @type)
  block: (_ body: (_) @define.variable @flag.hoisted)
  (#set! name "subject")
  (#set! repeated))
(call !receiver method: (_) @_m (#any-of? @_m "let" "let!" "subject" "subject!") arguments: (_ . (simple_symbol) @name) block: (_ body: (_) @value)) @define.variable @flag.hoisted @flag.local
(call !receiver method: (_) @_m (#eq? @_m "subject") block: (_ body: (_) @value) (#set! name "subject") (#set! repeated)) @define.variable @flag.hoisted @flag.local
