import { type Definition, FLAG, isType } from './facts.ts';

/** The keys in `FactsSummary.provides`. A family is a group of languages that see each other's names. */
export const PROVIDED = {
  name: (family: string, qualified: string) => `${family}:${qualified}`,
  namespace: (family: string, qualified: string) => `${family}:${qualified}.`,
  /** Members added from outside to a type with this simple name. */
  extension: (family: string, type: string) => `${family}+${type}`,
  extensionMethod: (family: string, name: string) => `${family}~${name}`,
  /** An interface with this method, which a type satisfies without naming it. */
  structural: (family: string, method: string) => `${family}?${method}`,
  macro: (family: string, name: string) => `${family}#${name}`,
  /** A part of an open type that adds bases or members, and is not just a namespace around other types. */
  part: (family: string, qualified: string) => `${family}=${qualified}`,
  /** A type that names a base with this simple name. */
  heir: (family: string, base: string) => `${family}^${base}`,
  /** A file that opens names for its whole project. */
  opener: (family: string) => `${family}*`,
  fixture: (family: string, name: string) => `${family}!${name}`,
};

/** For each definition that can be reached from the global namespace, its dotted name there. */
export function qualifiedNames(definitions: readonly Definition[]): (string | undefined)[] {
  const names: (string | undefined)[] = [''];
  for (const [id, definition] of definitions.entries()) {
    if (id === 0) continue;
    const outer = names[definition.parent];
    const parent = definitions[definition.parent];
    const inNamespace = parent?.kind === 'module' || parent?.kind === 'namespace';
    const reachable = definition.flags & FLAG.member && definition.name && (inNamespace || isType(definition));
    const own = definition.kind !== 'alias' || definition.flags & FLAG.exported;
    names[id] = outer !== undefined && reachable && own ? qualify(outer, definition.name) : undefined;
  }
  return names;
}

export const qualify = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);
