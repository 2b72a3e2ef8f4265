; `require`, and assignments to `exports`. An export line names a symbol without using it.

(call_expression
  function: (_) @_f (#match? @_f "^(require|import|(vi|jest)\\.(import|require)Actual)$")
  arguments: (arguments . [(string) (template_string . (string_fragment) .)] @source)) @expr.module

(assignment_expression
  left: (member_expression object: (_) @_o property: (_) @name) @ignore
  right: [(function_expression) (arrow_function) (generator_function)] @define.function @flag.exported @flag.unbound @flag.assigned
  (#any-of? @_o "exports" "module.exports")) @extent
(assignment_expression
  left: (member_expression object: (_) @_o property: (_) @name) @ignore
  right: (class) @define.class @flag.exported @flag.assigned
  (#any-of? @_o "exports" "module.exports")) @extent
((assignment_expression
  left: (member_expression object: (_) @_o property: (_) @name) @ignore
  right: [(identifier) (member_expression)] @value @claimed) @define.alias @flag.exported @flag.unbound @flag.assigned @inert
  (#any-of? @_o "exports" "module.exports")
  (#set! scope "module"))
((assignment_expression
  left: (member_expression object: (_) @_o property: (_) @name) @ignore
  right: (_) @value) @define.variable @flag.exported @flag.unbound @flag.assigned
  (#any-of? @_o "exports" "module.exports")
  (#set! scope "module"))

((variable_declarator
  name: (identifier) @value
  value: (assignment_expression
    [left: (member_expression) @_l right: (assignment_expression left: (member_expression) @_l)]
  ) @define.alias @flag.exported) @flag.hoisted
  (#eq? @_l "module.exports")
  (#set! name "=")
  (#set! scope "module"))
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: (object [(shorthand_property_identifier) @claimed @inert @offered (pair value: (identifier) @claimed @offered) @inert]))
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: (object
    (pair
      key: (property_identifier) @name
      value: (member_expression object: (call_expression function: (_) @_f (#eq? @_f "require"))) @value @claimed
    ) @define.alias @inert))
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: (object
    (spread_element
      (call_expression function: (_) @_f (#eq? @_f "require") arguments: (_ (string) @source))
    ) @import.all @flag.exported @flag.unbound))
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: [(object) @flag.exported (identifier) @claimed @offered])
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: [(function_expression name: (_)? @name) (arrow_function)] @define.function @flag.exported @flag.unbound
  (#set! name "default")) @extent
((assignment_expression left: (member_expression) @_l @ignore right: (_) @value) @define.alias @flag.exported
  (#eq? @_l "module.exports")
  (#set! name "=")
  (#set! scope "module"))
(member_expression
  object: (identifier) @_o (#eq? @_o "module")
  property: (_) @_p (#eq? @_p "exports")
  (#set! name "exports")) @expr.name

; Exports that are copied from elsewhere, by hand or by a compiler. Each source stands for the whole module.

((call_expression
  function: (member_expression) @_f (#eq? @_f "Object.assign")
  arguments: (arguments . (_) @_o (#any-of? @_o "exports" "module.exports") (_) @value)
) @define.alias @flag.exported
  (#set! repeated)
  (#set! name "=")
  (#set! scope "module"))
(call_expression
  function: (member_expression) @_f (#eq? @_f "Object.assign")
  arguments: (arguments
    .
    (_) @_o (#any-of? @_o "exports" "module.exports")
    (object [(shorthand_property_identifier) @claimed @inert (pair value: (identifier) @claimed) @inert]) @flag.exported))
(assignment_expression
  left: (member_expression) @_l (#eq? @_l "module.exports")
  right: (call_expression
    function: (member_expression) @_f (#eq? @_f "Object.assign")
    arguments: (arguments (_)+ @inner)) @expr.same)
((call_expression
  function: (_) @_f (#match? @_f "(^|\\.)__export(Star)?$")
  arguments: (arguments . (call_expression) @value)) @define.alias @flag.exported
  (#set! name "=")
  (#set! scope "module"))
((call_expression
  function: (member_expression
    object: (call_expression function: (_) @_k (#eq? @_k "Object.keys") arguments: (arguments . (_) @value))
    property: (_) @_f (#eq? @_f "forEach"))
  arguments: (_) @_body (#match? @_body "\\bexports(\\[\\w+\\] =[^=]|, \\w+,)")) @define.alias @flag.exported
  (#set! name "=")
  (#set! scope "module"))
((call_expression
  function: (member_expression) @_f (#eq? @_f "Object.defineProperty")
  arguments: (arguments
    .
    (_) @_o (#any-of? @_o "exports" "module.exports")
    .
    (string (string_fragment) @name)
    (object
      (pair
        key: (_) @_g (#eq? @_g "get")
        value: (_ body: (_ . (return_statement [(identifier) (member_expression)] @value @claimed)))))))
  @define.alias @flag.exported @flag.unbound @flag.assigned
  (#set! scope "module"))

; Methods that are assigned to a prototype or an object.

(assignment_expression
  left: (member_expression
    object: [(identifier) @owner (member_expression object: (identifier) @owner property: (_) @_p (#eq? @_p "prototype"))]
    property: (_) @name) @claimed
  right: [(function_expression) (arrow_function) (generator_function)] @define.function @flag.attached) @extent
(assignment_expression
  left: (member_expression object: (identifier) @owner property: (_) @_p (#eq? @_p "prototype"))
  right: (object
    [
      (method_definition name: (property_identifier) @name) @define.function @flag.attached
      (pair key: (property_identifier) @name value: (function_expression) @define.function @flag.attached) @extent
    ]))
(call_expression
  function: (member_expression) @_f (#eq? @_f "Object.assign")
  arguments: (arguments
    .
    (member_expression object: (identifier) @owner property: (_) @_p (#eq? @_p "prototype"))
    (object
      [
        (method_definition name: (property_identifier) @name) @define.function @flag.attached
        (pair key: (property_identifier) @name value: (function_expression) @define.function @flag.attached) @extent
      ])))
(call_expression
  function: (member_expression) @_f (#eq? @_f "Object.defineProperties")
  arguments: (arguments
    .
    (member_expression object: (identifier) @owner property: (_) @_p (#eq? @_p "prototype"))
    (object
      (pair
        key: (property_identifier) @name
        value: (object (method_definition name: (_) @_a (#any-of? @_a "get" "set")) @define.property @flag.attached) @defined)))
  (#set! repeated))
(member_expression object: (_) @inner property: (_) @_p (#eq? @_p "prototype")) @expr.same
