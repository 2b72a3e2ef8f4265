import type { Person } from '../model/history.ts';

// Anywhere in the body, not only in its last paragraph: a squashed commit keeps each part's trailers in place.
const TRAILER =
  /^(co-(?:authored|developed)-by|(?:reviewed|approved)[- ]by|(?:acked|reviewed-and-tested)-by|reviewers?):(.{1,1000})$/gim;
const SIGNATURE = /([^<>]*)<([^<>]+)>/g;
const BARE_ADDRESS = /^[^\s@]+@[^\s@]+$/;
const HANDLE = /^(?:@|https:\/\/[\w.-]+\/)?([\p{L}\d][\p{L}\d_.-]*)$/u;
const FULL_NAME = /^\p{Lu}[\p{L}.'-]*(?: \p{Lu}[\p{L}.'-]*){1,3}$/u;
const NOBODY = /^(nobody|none|no-one|tbd|todo|self|me)$/i;

/** The people whom a commit message credits, in its order, with repeats. */
export function readTrailers(body: string): { reviewers: Person[]; coAuthors: Person[] } {
  const reviewers: Person[] = [];
  const coAuthors: Person[] = [];
  for (const [, key = '', value = ''] of body.matchAll(TRAILER)) {
    // Without addresses, `Reviewers:` is Phabricator's list of who was asked, not of who answered.
    const people = value.includes('<') || /^reviewers?$/i.test(key) ? signatures(value) : bareNames(value);
    (/^co-/i.test(key) ? coAuthors : reviewers).push(...people);
  }
  return { reviewers, coAuthors };
}

function signatures(value: string): Person[] {
  return Array.from(value.matchAll(SIGNATURE), ([, name = '', email = '']) => ({
    name:
      name
        .replace(/^\s*(?:,|;|and\s)/, '')
        .trim()
        .replace(/^"(.*)"$/, '$1') || email.trim(),
    email: email.trim(),
  })).filter(({ name }) => name !== '');
}

function bareNames(value: string): Person[] {
  return value.split(',').flatMap((part) => {
    const text = part.trim();
    if (BARE_ADDRESS.test(text)) return [{ name: text, email: text }];
    const name = FULL_NAME.test(text) ? text : HANDLE.exec(text)?.[1];
    return name === undefined || NOBODY.test(name) ? [] : [{ name, email: '' }];
  });
}
