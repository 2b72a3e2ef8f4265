; The grammar with tags has no such cast.
(type_assertion (type_arguments (_) @type)) @expr.cast
