; In a component that is written as options, `this` and the markup see its methods and computed values side by side.

(export_statement
  value: [
    (object) @define.object @opened
    (call_expression
      function: (_) @_f (#match? @_f "^(define\\w*Component|Vue\\.extend)$")
      arguments: (arguments . (object) @define.object @opened)) @defined
  ]
  (#set! name "default")) @extent
(pair key: (_) @_k @defined (#any-of? @_k "methods" "computed") value: (object) @defined)
(pair key: (_) @_k (#eq? @_k "mixins") value: (array (identifier) @base))
(pair key: (_) @_k (#eq? @_k "extends") value: (identifier) @base)
