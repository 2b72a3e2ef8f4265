; Definitions

(decorated_definition) @wrapper
(decorator (_) @as.decorates)
(decorated_definition (decorator (identifier) @_d (#eq? @_d "staticmethod"))) @flag.static
(decorated_definition (decorator (identifier) @_d (#eq? @_d "classmethod"))) @flag.classmethod
(decorated_definition
  .
  (decorator (_) @callee (#not-match? @callee "^(staticmethod|classmethod|property)$"))
  definition: (function_definition) @decorated)
(decorator (attribute attribute: (_) @_d (#any-of? @_d "setter" "getter" "deleter"))) @ignore

(decorated_definition
  (decorator [(identifier) (attribute)] @_d (#match? @_d "property$|\\.(setter|getter|deleter)$"))
  definition: (function_definition name: (_) @name return_type: (_)? @type) @define.property)
(decorated_definition
  (decorator
    (call
      function: (_) @_d (#match? @_d "fixture$")
      arguments: (argument_list (keyword_argument name: (_) @_k (#eq? @_k "name") value: (string) @key))))
  definition: (function_definition name: (_) @name return_type: (_)? @type) @define.function)
(class_definition
  body: (block
    [
      (function_definition name: (_) @name) @define.constructor
      (decorated_definition definition: (function_definition name: (_) @name) @define.constructor)
    ])
  (#eq? @name "__init__"))
(function_definition name: (_) @name return_type: (_)? @type) @define.function
(function_definition name: (_) @_n (#match? @_n "^(__(?!init__)\\w+__|_missing_|_generate_next_value_)$")) @flag.implicit
; Whoever is handed a container may call what its kind of container has.
(class_definition
  superclasses: (_) @_s (#match? @_s "\\b\\w*([dD]ict|Mapping)\\b")
  body: (block (function_definition name: (_) @_n (#any-of? @_n "keys" "values" "items" "get")) @flag.implicit))
(class_definition
  superclasses: (_) @_s (#match? @_s "\\b(\\w*[dD]ict|\\w+Mapping)\\b")
  body: (block
    (function_definition name: (_) @_n (#any-of? @_n "pop" "popitem" "update" "setdefault" "clear")) @flag.implicit))
(class_definition
  superclasses: (_) @_s (#match? @_s "\\b(\\w*(Sequence|Set)|[lL]ist|set)\\b")
  body: (block
    (function_definition
      name: (_) @_n
      (#any-of? @_n "pop" "update" "clear" "insert" "append" "extend" "add" "discard")) @flag.implicit))
(function_definition
  name: (_) @_n
  (#any-of? @_n "__new__" "__init_subclass__" "__class_getitem__")) @flag.classmethod
(decorated_definition (decorator (_) @_d (#match? @_d "(^|\\.)abstract\\w*(method|property)$"))) @is.abstract
(class_definition superclasses: (_) @_s (#match? @_s "\\b(ABC|ABCMeta|Protocol)\\b")) @is.abstract
(function_definition "async") @is.promise
(lambda body: (_) @return) @define.function
(return_statement (_) @return)
(yield "from" (_) @return)
(yield (_) @yield)
(yield "from") @expr.unknown
(yield) @expr.sent

(class_definition name: (_) @name) @define.class
; Where a base or an option has a say in the constructor, its parameters are left unknown.
((decorated_definition (decorator (_) @_d (#match? @_d "^(\\w+\\.)?dataclass\\b")) definition: (class_definition !superclasses) @record) @_c
  (#not-match? @_c "kw_only|KW_ONLY|\\binit\\s*="))
(class_definition superclasses: (_) @_s (#match? @_s "^\\((\\w+\\.)?NamedTuple\\)$")) @record
(class_definition superclasses: (_) @_s (#match? @_s "^\\((pydantic\\.)?BaseModel\\)$")) @record @flag.keyword
(class_definition body: (_ (expression_statement (assignment type: (_) @_t (#not-match? @_t "ClassVar")) @component)))
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
(class_definition superclasses: (argument_list (_) @_b (#match? @_b "^(\\w+\\.)?Protocol\\b"))) @flag.structural
type_parameters: (type_parameter
  (type [(identifier) @name (constrained_type . (type (identifier) @name) (type) @type)]) @define.type_parameter)
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)]) right: (_) @type) @define.type

[(parameters (identifier) @name @define.parameter) (lambda_parameters (identifier) @name @define.parameter)]
(default_parameter name: (_) @name value: (_) @value) @define.parameter
(typed_parameter . (identifier) @name type: (_) @type) @define.parameter
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @define.parameter
((typed_parameter (list_splat_pattern (_) @name) type: (_) @type) @define.parameter @flag.rest (#set! into "list"))
((typed_parameter (dictionary_splat_pattern (_) @name) type: (_) @type) @define.parameter @flag.keywords (#set! into "map"))
(parameters [(list_splat_pattern (_) @name) @flag.rest (dictionary_splat_pattern (_) @name) @flag.keywords] @define.parameter)
(lambda_parameters [(list_splat_pattern (_) @name) (dictionary_splat_pattern (_) @name)] @define.parameter @flag.rest)
(parameters [(keyword_separator) (list_splat_pattern) (typed_parameter (list_splat_pattern))] (_) @flag.keyword)
(parameters (_) @flag.positional (positional_separator))

; Variables

(block) @branch
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
[(global_statement (_) @global @claimed) (nonlocal_statement (_) @global @claimed)]

(assignment
  left: (identifier) @name
  right: (call
    function: (_) @_f (#match? @_f "TypeVar$")
    arguments: (argument_list (keyword_argument name: (_) @_k (#eq? @_k "bound") value: (_) @type)?))
) @define.type_parameter
(assignment left: (_) @name type: (_)? @type right: (_)? @value) @define.variable
(named_expression name: (_) @name value: (_) @value @inner) @define.variable @expr.same
((for_statement left: (_) @name right: (_) @value) @define.variable @flag.local (#set! each))
((for_in_clause left: (_) @name right: (_) @value) @define.variable @flag.hoisted (#set! each))
(with_statement
  "async"
  (with_clause (with_item value: (as_pattern . (_) @value alias: (_ (_) @name))) @define.variable @flag.local)
  (#set! through "__aenter__"))
((with_item value: (as_pattern . (_) @value alias: (_ (_) @name))) @define.variable @flag.local
  (#set! through "__enter__"))
(except_clause (as_pattern . (_) @type alias: (_ (_) @name)) @define.variable @flag.local)
(case_pattern (dotted_name . (identifier) @name .) @claimed) @define.variable @flag.local
(as_pattern (case_pattern (class_pattern . (dotted_name) @type)?) (identifier) @name) @define.variable @flag.local
(keyword_pattern . (identifier) @claimed)
(keyword_pattern (dotted_name . (identifier) @name .) @claimed) @define.variable @flag.local
(splat_pattern (identifier) @name) @define.variable @flag.local
(call
  function: (identifier) @_f (#eq? @_f "isinstance")
  arguments: (argument_list . (identifier) @name . [(identifier) @type (attribute) @type (tuple (_) @type)])) @assign
(call
  function: (identifier) @_f (#any-of? @_f "isinstance" "issubclass")
  arguments: (argument_list . (_) . [(identifier) (attribute) (tuple)] @annotation))
([
  (if_statement
    condition: (call function: (_) @_f arguments: (argument_list . (identifier) @name . [(identifier) (attribute)] @type))
    consequence: (_) @holds
    alternative: (_)* @fails)
  (elif_clause
    condition: (call function: (_) @_f arguments: (argument_list . (identifier) @name . [(identifier) (attribute)] @type))
    consequence: (_) @holds)
  (if_statement
    (elif_clause
      condition: (call function: (_) @_f arguments: (argument_list . (identifier) @name . [(identifier) (attribute)] @type)))
    alternative: (_)+ @fails)
] (#eq? @_f "isinstance"))
(except_clause . [(identifier) (attribute) (tuple)] @annotation)
(call
  function: (attribute object: [(identifier) (attribute)] @name attribute: (_) @_f (#any-of? @_f "append" "appendleft" "add"))
  arguments: (argument_list . [(identifier) (call)] @value .)
  (#set! into "list")) @assign
((assignment left: (subscript value: [(identifier) (attribute)] @name) right: [(identifier) (call)] @value) @assign (#set! into "map"))
[(pattern_list) (tuple_pattern) (list_pattern) (tuple)] @pattern.list
(list_splat_pattern (identifier) @inner) @flag.rest @pattern.same

; Imports

(import_statement name: (dotted_name) @source @import (#set! binds "^([^.]+)") (#set! start))
(import_statement name: (aliased_import name: (_) @source alias: (_) @alias) @import)
(import_from_statement module_name: (_) @source name: (dotted_name) @name @import)
(import_from_statement module_name: (_) @source name: (aliased_import name: (_) @name alias: (_) @alias) @import)
(import_from_statement module_name: (_) @source (wildcard_import) @import.all)
(future_import_statement) @ignore
(if_statement condition: (_) @_c (#match? @_c "^(\\w+\\.)?TYPE_CHECKING$") consequence: (_) @flag.erased)
(module [(import_statement) (import_from_statement)] @inert)
(module
  (expression_statement
    [
      (assignment left: (_) @_n right: (_ (string (string_content) @listed @offered)))
      (augmented_assignment left: (_) @_n right: (_ (string (string_content) @listed @offered)))
    ]) @inert
  (#eq? @_n "__all__"))
(expression_statement . [(string) (concatenated_string)] .) @inert

; Expressions

(call function: (identifier) @_f (#eq? @_f "super")) @expr.super
(call
  function: (identifier) @_f (#eq? @_f "type")
  arguments: (argument_list . (identifier) @_a . (#eq? @_a "self"))) @expr.self
(call function: (_) @_f (#match? @_f "^(\\w+\\.)?cast$") arguments: (argument_list . (_) @type . (_) .)) @expr.cast
(call
  function: (_) @_f (#match? @_f "^(models\\.)?(ForeignKey|OneToOneField)$")
  arguments: (argument_list . (identifier) @type (#match? @type "^[A-Z][a-z]"))) @expr.cast
(call
  function: (_) @_f (#match? @_f "^(importlib\\.)?import_module$|^pytest\\.importorskip$")
  arguments: (argument_list . (string (string_content) @ignore) @source (#match? @source "^.[\\w.]+.$"))) @expr.module
(call
  function: (identifier) @_f (#eq? @_f "getattr")
  arguments: (argument_list . (_) @object . (string) @name (#match? @name "^.\\w+.$"))) @expr.member
(call function: (attribute) @_f (#match? @_f "^pickle\\.loads?$")) @expr.unknown
(call function: (_) @callee arguments: (argument_list) @arguments) @expr.call
(call function: (_) @callee arguments: (generator_expression) @argument) @expr.call
(keyword_argument name: (_) @name value: (_) @inner) @expr.keyword
[(list_splat (_) @inner) (dictionary_splat)] @expr.spread

(attribute object: (identifier) @_o attribute: (_) @_a @claimed (#eq? @_o "self") (#eq? @_a "__class__")) @expr.self
(attribute attribute: (_) @_a @claimed (#eq? @_a "Self")) @expr.self
(attribute attribute: (_) @_a @claimed (#eq? @_a "__dict__")) @expr.map
(attribute object: (_) @object attribute: (_) @name) @expr.member
(member_type (identifier) @_a @claimed (#eq? @_a "Self")) @expr.self
(member_type (type) @object (identifier) @name) @expr.member
((identifier) @_n @expr.self (#eq? @_n "Self"))
(identifier) @expr.name
(dotted_name (identifier) @claimed)
(dotted_name) @expr.path

(subscript value: (_) @_v (#match? @_v "Literal$") subscript: (string) @ignore)
(generic_type (identifier) @_v (#eq? @_v "Literal") (type_parameter (type (string) @ignore)))
(subscript value: (_) @inner subscript: (slice)) @expr.same
(subscript value: (_) @object subscript: (_)+ @inner) @expr.index
(generic_type (identifier) @object (type_parameter (type)+ @inner)) @expr.index
(type (_) @inner) @expr.same @type
(union_type (type)+ @inner) @expr.same
(binary_operator left: (_) @inner operator: "|" right: (_) @inner) @expr.same
(binary_operator left: (_) @inner) @expr.same
(boolean_operator left: (_) @inner right: (_) @inner) @expr.same
(conditional_expression . (_) @inner (_) (_) @inner .) @expr.same
[(parenthesized_expression (_) @inner) (await (_) @inner) (assignment right: (_) @inner)] @expr.same
[(list (_)* @inner) (set (_)* @inner)] @expr.list
[(tuple (_)* @inner) (expression_list (_)* @inner)] @expr.tuple
[
  (list_comprehension body: (_) @inner)
  (set_comprehension body: (_) @inner)
  (generator_expression body: (_) @inner)
] @expr.list
[(dictionary (pair value: (_) @inner)*) (dictionary_comprehension body: (pair value: (_) @inner))] @expr.map
(none) @expr.nothing
; A name in quotes. quoted-types.ts unquotes the types that are more than a name.
((string) @_s @expr.self (#match? @_s "^.(\\w+\\.)?Self.$") (#set! only "types"))
((string) @path @expr.path (#match? @path "^[\"'](\\w+\\.)*_*[A-Z]\\w*[\"']$") (#set! only "types"))
([(string) (concatenated_string)] @expr.literal (#set! type "str"))
([(integer) (float) (true) (false) (comparison_operator) (not_operator)] @expr.literal (#set! type "int"))

; Methods that a statement calls

(with_statement
  "async"
  (with_clause (with_item value: [(as_pattern . (_) @object) (_) @object]) @use.calls @quiet)
  (#set! name "__aenter__ __aexit__"))
(with_statement
  .
  "with"
  (with_clause (with_item value: [(as_pattern . (_) @object) (_) @object]) @use.calls @quiet)
  (#set! name "__enter__ __exit__"))
(for_statement right: (_) @object @use.calls (#set! name "__iter__ __next__ __aiter__ __anext__") (#set! quiet))
(raise_statement . [(identifier) (attribute)] @as.calls (#match? @as.calls "(^|\\.)_*[A-Z]\\w*$"))

; Tests

(function_definition name: (_) @name (#match? @name "^test")) @test @flag.injected
(class_definition name: (_) @name) @suite
(function_definition
  name: (_) @_n
  (#match? @_n "^((async)?[sS]etUp|(async)?[tT]earDown)(Class|Module|TestData)?$|^(setup|teardown)(_(method|class|module|function))?$|^pytest_")
) @flag.setup
(decorated_definition (decorator (_) @_d (#match? @_d "^([\\w.]+\\.)?(\\w+_)?fixture\\b"))) @flag.fixture @flag.injected
(decorated_definition (decorator (call) @_d (#match? @_d "fixture\\([^]*autouse\\s*=\\s*True"))) @flag.setup
(decorated_definition
  (decorator
    (call
      function: (attribute attribute: (_) @_f (#eq? @_f "parametrize"))
      arguments: (argument_list . (_) @name) @_a (#not-match? @_a "indirect\\s*=")))
  definition: (function_definition) @given)
(call
  function: (attribute attribute: (_) @_f (#any-of? @_f "usefixtures" "getfixturevalue"))
  arguments: (argument_list (string) @name @use.fixture))
(call
  function: (_) @_f (#match? @_f "^((\\w+\\.)*(mock|mocker)\\.)?patch(\\.dict|\\.multiple)?$|\\.(set|del)attr$")
  arguments: (argument_list . (string (string_content) @ignore) @source @use.patches (#match? @source "^.\\w+(\\.\\w+)+.$")))
; Settings, routes and entry points name what they load: "shop.views.Cart", "shop.urls", "shop.cli:main".
((string (string_content) @source @use.references (#match? @source "^[a-z_]\\w*(\\.[A-Za-z_]\\w*)*[.:][A-Za-z_]\\w*$"))
  (#set! quiet))
(call
  function: (attribute) @_f (#match? @_f "patch\\.object$|\\.(set|del)attr$|mocker\\.spy$")
  arguments: (argument_list . [(identifier) (attribute)] @object . (string) @name @use.patches))
