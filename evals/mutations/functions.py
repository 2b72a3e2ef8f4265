"""Prints, as JSON, each function of the files named, with the place where its body starts."""

import ast
import json
import sys


def functions(node, prefix):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            body = child.body[1:] if ast.get_docstring(child) else child.body
            first = body[0] if body else None
            is_stub = isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant)
            if first and not is_stub and first.lineno > child.lineno:
                line = min([first.lineno, *(mark.lineno for mark in getattr(first, "decorator_list", []))])
                yield {"name": prefix + child.name, "line": line, "indent": first.col_offset}
            yield from functions(child, f"{prefix}{child.name}.")
        else:
            yield from functions(child, f"{prefix}{child.name}." if isinstance(child, ast.ClassDef) else prefix)


found = []
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        found += [{"path": path, **function} for function in functions(ast.parse(file.read()), "")]
print(json.dumps(found))
