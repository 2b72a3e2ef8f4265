; A tag in lower case is an HTML element, whatever variables there are.

(jsx_closing_element) @ignore
([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore)]
  (#match? @ignore "^[a-z]"))
[(jsx_opening_element name: (_) @as.renders) (jsx_self_closing_element name: (_) @as.renders)]
(jsx_namespace_name) @ignore
