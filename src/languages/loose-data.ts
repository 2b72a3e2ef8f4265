// Parsed JSON, TOML or YAML from a repository, which may have any shape.

export type Table = Record<string, unknown>;

export const asTable = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');
export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const asTables = (value: unknown): Table[] => [value ?? []].flat().map(asTable);
export const entriesOf = (value: unknown): [string, unknown][] => Object.entries(asTable(value));

/** What lies at a dotted path. */
export const dig = (value: unknown, path: string): unknown =>
  path.split('.').reduce((outer, key) => asTable(outer)[key], value);

/** The values by their dotted paths, less those at or below a path that `dropped` matches. A list is one value. */
export function settingsIn(value: unknown, dropped: RegExp, start = ''): Table {
  const pairs = entriesOf(value).flatMap(([key, inner]): [string, unknown][] => {
    if (dropped.test(start + key)) return [];
    const isTable = typeof inner === 'object' && inner !== null && !Array.isArray(inner);
    return isTable ? Object.entries(settingsIn(inner, dropped, `${start}${key}.`)) : [[start + key, inner]];
  });
  return Object.fromEntries(pairs);
}
