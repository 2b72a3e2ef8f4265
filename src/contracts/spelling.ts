/** `fullName` and `FullName` as `full_name`. */
export const snakeCase = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1_$2')
    .toLowerCase();

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** What is left of a name in every naming style. */
export const folded = (name: string): string => name.replace(/[_-]/g, '').toLowerCase();

/** Two words joined, which few things are called by chance. */
export const isCompound = (name: string): boolean => /[A-Za-z\d][-_.:][A-Za-z]|[a-z\d][A-Z]/.test(name);

/** The regular English plural, which is all that can be guessed of a framework's inflector. */
export function plural(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

export const singular = (word: string): string =>
  word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.replace(/(?<=ss|x|ch|sh|us)es$|(?<!s)s$/, '');

/** In a string as we store it, `${name}` stands for a part that is computed. */
export const HOLE = /\$\{([^{}]*)\}/g;
export const hole = (name = ''): string => `\${${name}}`;
export const hasHole = (text: string): boolean => text.includes('${');

/** Matches every text that a string with holes may become. */
export const patternOf = (text: string, holes: RegExp = HOLE, anything = '.*'): RegExp =>
  new RegExp(
    `^${text
      .replace(holes, '\0')
      .split('\0')
      .filter((part, at, parts) => part !== '' || at === 0 || at === parts.length - 1)
      .map((part) => part.replace(/\W/g, '\\$&'))
      .join(anything)}$`,
  );
