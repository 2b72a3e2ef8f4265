; `$name` is the value of the store `name`. A rune gives what it is handed.

(call_expression
  function: (_) @_f (#match? @_f "^\\$(state|derived|state\\.raw|bindable)$")
  arguments: (arguments . (_) @inner)) @expr.same
((identifier) @name @use.reads @expr.unknown
  (#match? @name "^\\$(?!(state|derived|effect|props|bindable|inspect|host)$)[A-Za-z_]")
  (#set! drop "$")
  (#set! quiet))
