import type { Packaging, ProjectFile } from './packaging.ts';
import { LANGUAGES } from './registry.ts';

/** A `Packaging`, with the languages that use it. */
export interface Ecosystem extends Packaging {
  languages: ReadonlySet<string | undefined>;
  /** Whether one of its readers takes this file. */
  owns(path: string): boolean;
  /** Throws if the text is not of its format. */
  read(path: string, text: string): Promise<ProjectFile>;
}

async function load(): Promise<Ecosystem[]> {
  const loaded = await Promise.all(LANGUAGES.map(async ({ id, packaging }) => ({ id, ...(await packaging?.()) })));
  return [...Map.groupBy(loaded, ({ packaging }) => packaging)].flatMap(([packaging, users]) => {
    if (!packaging) return [];
    const readers = packaging.readers.map(([name, read]) => [new RegExp(`(?:^|/)(?:${name.source})$`), read] as const);
    const readerOf = (path: string) => readers.find(([pattern]) => pattern.test(path))?.[1];
    return {
      ...packaging,
      languages: new Set(users.map(({ id }) => id)),
      owns: (path: string) => readerOf(path) !== undefined,
      read: async (path: string, text: string) => (await readerOf(path)?.(text, path)) ?? {},
    };
  });
}

let all: Promise<Ecosystem[]> | undefined;

export const ecosystems = (): Promise<Ecosystem[]> => (all ??= load());
