import type { Commit, Person } from '../model/history.ts';
import { isBot } from './bots.ts';

/** A person's number in one `People`. */
export type PersonId = number;

export interface People {
  /** Each under the name and address that they used last. */
  readonly all: readonly (Person & { bot: boolean })[];
  idOf(signature: Person): PersonId;
  /** By address, `Name <address>`, name or `@handle`. */
  find(text: string): PersonId | undefined;
}

const FORGE_ADDRESS = /^(?:\d+[+-])?([^@]+)@users\.noreply\.[\w.-]+$/;
/** Defaults and placeholders, which strangers share. */
const SHARED_ADDRESS = /^(?:no-?reply|none|nobody|unknown|root|you|user|devnull)@|@(?:localhost|.*\(none\))|^[^@]*$/;
const SHARED_NAME = /^(?:yourname|noname|noauthor|johndoe|deleteduser)$/;

/** Joins signatures that share an address, a full name or a forge's handle. `commits` come newest first. */
export function mergeIdentities(commits: readonly Commit[]): People {
  const signatures = new Map<string, Person>();
  // Commits share their `Person` objects, which are quicker to look up than their text.
  const keys = new Map<Person, string>();
  const note = (person: Person) => {
    if (keys.has(person)) return;
    const key = keyOf(person);
    keys.set(person, key);
    if (!signatures.has(key)) signatures.set(key, person);
  };
  for (const { author, committer, reviewers, coAuthors } of commits) {
    note(author);
    note(committer);
    reviewers.forEach(note);
    coAuthors.forEach(note);
  }

  const parent = new Map<string, string>();
  const root = (key: string): string => {
    let top = key;
    for (let up = parent.get(top); up !== undefined; up = parent.get(top)) top = up;
    if (top !== key) parent.set(key, top);
    return top;
  };
  const bots = new Set(signatures.values().filter(isBot));
  for (const [key, person] of signatures) {
    // A bot may sign with its keeper's address, and must not take the keeper with it.
    for (const mark of marksOf(person)) {
      const [a, b] = [root(key), root(bots.has(person) ? `bot ${mark}` : mark)];
      if (a !== b) parent.set(a, b);
    }
  }

  const all: (Person & { bot: boolean })[] = [];
  const ids = new Map<string, PersonId>();
  const byRoot = new Map<string, PersonId>();
  // Surest first. Signatures come newest first, so of two namesakes the one seen last is found.
  const lookups = [new Map<string, PersonId>(), new Map<string, PersonId>(), new Map<string, PersonId>()] as const;
  for (const [key, person] of signatures) {
    const id = byRoot.get(root(key)) ?? all.push({ ...person, bot: bots.has(person) }) - 1;
    byRoot.set(root(key), id);
    ids.set(key, id);
    const shown = all[id];
    if (shown && shown.email === '') Object.assign(shown, person);
    const email = person.email.toLowerCase();
    const spellings = [[email, FORGE_ADDRESS.exec(email)?.[1]], [fold(person.name)], [email.split('@')[0]]];
    lookups.forEach((lookup, index) => {
      for (const text of spellings[index] ?? []) if (text && !lookup.has(text)) lookup.set(text, id);
    });
  }

  const [exact, names, mailboxes] = lookups;
  const find = (text: string): PersonId | undefined => {
    const [, name, address] = /^([^<]*)<([^>]*)>/.exec(text) ?? [];
    if (name !== undefined && address !== undefined) return find(address) ?? find(name);
    const plain = text.trim().toLowerCase().replace(/^@/, '');
    const handle = FORGE_ADDRESS.exec(plain)?.[1] ?? plain;
    if (handle.includes('@')) return exact.get(handle);
    return exact.get(handle) ?? names.get(fold(handle)) ?? mailboxes.get(handle);
  };
  return { all, find, idOf: (signature) => ids.get(keys.get(signature) ?? keyOf(signature)) ?? -1 };
}

const keyOf = ({ name, email }: Person) => `${name}\n${email}`;

/** What shows two signatures to be one person's. A first name alone does not. */
function marksOf({ name, email }: Person): string[] {
  const address = email.toLowerCase();
  const folded = fold(name);
  const handle = FORGE_ADDRESS.exec(address)?.[1];
  const marks = SHARED_ADDRESS.test(address) ? [] : [`address ${address}`];
  if (handle) marks.push(`handle ${handle}`);
  // A trailer that gives one word and no address gives a handle.
  if (address === '' && !name.includes(' ')) marks.push(`handle ${name.toLowerCase()}`);
  const isFullName = /\S\s+\S|\d|\p{Ll}\p{Lu}|^\p{Lo}{3,}$/u.test(name);
  if (isFullName && folded !== '' && !SHARED_NAME.test(folded)) marks.push(`name ${folded}`);
  return marks;
}

/** Without case, accents, spacing and middle initials. */
const fold = (name: string) =>
  name
    .replaceAll(/(?<=\S )\p{L}\.? (?=\S)/gu, '')
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, '');
