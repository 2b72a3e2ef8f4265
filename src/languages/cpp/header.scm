; The names that a header brings in are seen by the files that include it.

[(using_declaration) (namespace_alias_definition)] @flag.exported
