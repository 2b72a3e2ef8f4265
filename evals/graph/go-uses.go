// Prints what Go's type checker says each name in a module means, a JSON array a line:
// path, line, name, and the path of the definition, which is empty for one that is no symbol of the module.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

func isSymbol(object types.Object) bool {
	if object.Pkg() == nil {
		return false
	}
	switch object := object.(type) {
	case *types.Func:
		return true
	case *types.TypeName:
		_, isParameter := object.Type().(*types.TypeParam)
		return !isParameter
	case *types.Var:
		if object.IsField() {
			return true
		}
	}
	return object.Parent() == object.Pkg().Scope()
}

func main() {
	root, _ := filepath.Abs(os.Args[1])
	build.Default.Dir, build.Default.CgoEnabled = root, false
	positions, out := token.NewFileSet(), json.NewEncoder(os.Stdout)
	// A package that is not installed leaves its names unknown, and the rest is still checked.
	config := types.Config{Importer: importer.ForCompiler(positions, "source", nil), Error: func(error) {}}
	inModule := func(at token.Pos) string {
		if path, err := filepath.Rel(root, positions.PositionFor(at, false).Filename); err == nil && filepath.IsLocal(path) {
			return filepath.ToSlash(path)
		}
		return ""
	}
	check := func(folder string, names []string) {
		var files []*ast.File
		for _, name := range names {
			if file, err := parser.ParseFile(positions, filepath.Join(folder, name), nil, 0); err == nil {
				files = append(files, file)
			}
		}
		info := types.Info{Uses: map[*ast.Ident]types.Object{}}
		config.Check(folder, positions, files, &info)
		for name, object := range info.Uses {
			home := ""
			if isSymbol(object) {
				home = inModule(object.Pos())
			}
			out.Encode([]any{inModule(name.Pos()), positions.PositionFor(name.Pos(), false).Line, name.Name, home})
		}
	}
	filepath.WalkDir(root, func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if found, err := build.ImportDir(folder, 0); err == nil {
			check(folder, slices.Concat(found.GoFiles, found.TestGoFiles))
			check(folder, found.XTestGoFiles)
		}
		return nil
	})
}
