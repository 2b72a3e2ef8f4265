; In a file that is no header, these have no meaning for the linker, so no other file can mean them.

[(preproc_def) (preproc_function_def) (type_definition) (enumerator)] @flag.private
