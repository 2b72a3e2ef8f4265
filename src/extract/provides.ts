import { hasNamespaces, type Language } from '../languages/language.ts';
import { type Definition, type Expression, type ExpressionId, FLAG, isFunction, isType } from '../model/facts.ts';
import { PROVIDED, qualifiedNames } from '../model/provided.ts';

/** The keys under which other files may look for these definitions. */
export function providedKeys(
  language: Language,
  definitions: readonly Definition[],
  expressions: readonly Expression[],
): string[] {
  const family = language.family ?? language.id;
  const qualified = hasNamespaces(language) ? qualifiedNames(definitions) : [];
  const keys = new Set<string>();

  /** The last word of a base, as the file that defines it spells it. */
  function typeNameOf(id: ExpressionId | undefined, imported = false): string | undefined {
    const expression = expressions[id ?? -1];
    if (expression?.[0] === 'name') return expression[1];
    if (expression?.[0] === 'member') return expression[2];
    if (expression?.[0] === 'index') return typeNameOf(expression[1], imported);
    const named = expression?.[0] === 'definition' ? definitions[expression[1]] : undefined;
    return named?.kind === 'alias' && !imported ? typeNameOf(named.values?.[0], true) : named?.name;
  }

  for (const [id, definition] of definitions.entries()) {
    const { kind, name, flags } = definition;
    const path = qualified[id];
    if (path) {
      for (let dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
        keys.add(PROVIDED.namespace(family, path.slice(0, dot)));
      }
      if (kind !== 'extension') keys.add((kind === 'namespace' ? PROVIDED.namespace : PROVIDED.name)(family, path));
    }
    if (language.topLevel === 'open') {
      const holder = flags & FLAG.member && !isType(definition) ? qualified[definition.parent] : undefined;
      for (const part of [holder, definition.bases && path]) if (part) keys.add(PROVIDED.part(family, part));
    }
    if (kind === 'module' && definition.bases && language.projectOf) keys.add(PROVIDED.opener(family));
    for (const base of (language.dynamic && definition.bases) || []) {
      const word = typeNameOf(base);
      if (word) keys.add(PROVIDED.heir(family, word));
    }
    if (!(flags & FLAG.member)) continue;
    const parent = definitions[definition.parent];
    if (kind === 'extension' && language.topLevel !== 'folder') keys.add(PROVIDED.extension(family, name));
    if (kind === 'macro' && !hasNamespaces(language)) keys.add(PROVIDED.macro(family, name));
    if (flags & FLAG.extends) keys.add(PROVIDED.extensionMethod(family, name));
    if (flags & FLAG.fixture && parent?.kind === 'module') keys.add(PROVIDED.fixture(family, name));
    if (isFunction(definition) && (parent?.flags ?? 0) & FLAG.structural) keys.add(PROVIDED.structural(family, name));
  }
  return [...keys];
}
