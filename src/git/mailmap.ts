import type { Person } from '../model/history.ts';

export type Mailmap = (person: Person) => Person;

// `Proper Name <proper@email> Commit Name <commit@email>`, where all but the first address may be left out.
const ENTRY = /^([^<]*)<([^>]+)>(?:([^<]*)<([^>]*)>)?/;

const keyOf = (email: string, name = '') => `${email}\n${name}`.toLowerCase();

/** Read here and not by git, which leaves trailers unmapped and lets a setting point at any file. See gitmailmap(5). */
export function parseMailmap(text: string): Mailmap {
  const entries = new Map<string, Partial<Person>>();
  for (const line of text.split('\n')) {
    const match = line.startsWith('#') ? null : ENTRY.exec(line);
    if (!match) continue;
    const [, name = '', email = '', commitName = '', commitEmail] = match;
    const key = keyOf(commitEmail ?? email, commitName.trim());
    entries.set(key, {
      // Lines for a bare address add up; a line for a name and an address replaces the one before.
      ...(commitName.trim() ? {} : entries.get(key)),
      ...(name.trim() ? { name: name.trim() } : {}),
      ...(commitEmail === undefined ? {} : { email }),
    });
  }
  return (person) => ({
    ...person,
    ...(entries.get(keyOf(person.email, person.name)) ?? entries.get(keyOf(person.email))),
  });
}
