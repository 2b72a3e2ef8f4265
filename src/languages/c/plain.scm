; What only C's grammar has, or has in another form.

(function_definition parameters: (_ (variadic_parameter) @define.parameter @flag.rest))
(function_definition parameters: (_ (identifier) @name @define.parameter))
(subscript_expression argument: (_) @object index: (_) @inner) @expr.index
(macro_type_specifier name: (_) @quiet type: (_) @inner) @expr.same
