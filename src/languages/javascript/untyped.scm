; Where JavaScript's grammar differs from TypeScript's.

(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @define.parameter)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @define.parameter)
(formal_parameters (rest_pattern (_) @name) @define.parameter @flag.rest)
(class_heritage (_) @base)
(field_definition property: (_) @name value: [(arrow_function) (function_expression)] @define.function) @extent
(field_definition property: [(property_identifier) (private_property_identifier)] @name value: (_)? @value) @define.field
