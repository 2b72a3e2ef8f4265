import { createRequire } from 'node:module';
import { join, relative } from 'node:path';

/** What the TypeScript compiler says each name means, in the rows of go-uses.go. Imports, exports and HTML tags are no uses. */
export function typescriptUses(folder, paths, compiler) {
  const ts = createRequire(import.meta.url)(compiler);
  const program = ts.createProgram(
    paths.map((path) => join(folder, path)),
    {
      strict: true,
      jsx: ts.JsxEmit.Preserve,
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.Preserve,
      types: [],
    },
  );
  const checker = program.getTypeChecker();
  const pathOf = (node) => relative(folder, node.getSourceFile().fileName);
  const isSymbol = (node) =>
    ts.isVariableDeclaration(node)
      ? ts.isSourceFile(node.parent.parent.parent) || (node.initializer && ts.isFunctionLike(node.initializer))
      : ts.isFunctionDeclaration(node) ||
        ts.isClassDeclaration(node) ||
        ts.isInterfaceDeclaration(node) ||
        ts.isTypeAliasDeclaration(node) ||
        ts.isEnumDeclaration(node) ||
        ts.isClassDeclaration(node.parent ?? node) ||
        ts.isInterfaceDeclaration(node.parent ?? node);
  const isUse = (name) => name.parent.name !== name || ts.isPropertyAccessExpression(name.parent);
  const rows = [];

  function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJsxClosingElement(node)) return;
    if (ts.isExportAssignment(node) && ts.isIdentifier(node.expression)) return;
    if (ts.isJsxOpeningLikeElement(node.parent ?? node) && /^[a-z]\w*$/.test(node.escapedText ?? '')) return;
    const isKey =
      ts.isMemberName(node) && node.parent.name === node && ts.isObjectLiteralExpression(node.parent.parent);
    if (isKey || (ts.isMemberName(node) && isUse(node))) {
      const named = isKey
        ? checker.getContextualType(node.parent.parent)?.getNonNullableType().getProperty(node.text)
        : checker.getSymbolAtLocation(node);
      const symbol = named?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
      const line = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
      // A local variable may share its name, and so its entry, with a type.
      const isLocal =
        symbol?.valueDeclaration &&
        ts.isVariableDeclaration(symbol.valueDeclaration) &&
        !isSymbol(symbol.valueDeclaration);
      for (const declaration of (!isLocal && symbol?.declarations) || []) {
        const home = pathOf(declaration);
        const name = declaration.name?.text ?? node.text;
        if (home.startsWith('..')) rows.push([pathOf(node), line, name, '']);
        else if (isSymbol(declaration) && !ts.isTypeParameterDeclaration(declaration))
          rows.push([pathOf(node), line, name, home]);
      }
    }
    ts.forEachChild(node, visit);
  }

  for (const path of paths) visit(program.getSourceFile(join(folder, path)));
  return rows;
}
