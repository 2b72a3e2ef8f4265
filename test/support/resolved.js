import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { dialectOf, isResolverConfig } from '../../src/languages/paths.ts';
import { createResolver } from '../../src/resolve/resolver.ts';

/** Lets a source text be indented with the test around it. */
export function dedent(text) {
  const indent = /^\n( *)/.exec(text)?.[1];
  return indent === undefined
    ? text
    : `${text
        .slice(1)
        .replaceAll(new RegExp(`^${indent}`, 'gm'), '')
        .trimEnd()}\n`;
}

/** A project of `{ path: text }` for the resolver, with the facts that it holds. */
export async function projectOf(files) {
  const paths = Object.keys(files).sort();
  const facts = new Map();
  for (const path of paths.filter(dialectOf)) {
    facts.set(path, JSON.parse(JSON.stringify(await extractFacts(path, dedent(files[path])))));
  }
  const text = (path) => (isResolverConfig(path) ? dedent(files[path]) : undefined);
  return { paths, parsed: facts, facts: (path) => facts.get(path), summary: (path) => facts.get(path), text };
}

/** Resolves a tiny project, with no git and no store. */
export async function resolved(files) {
  const project = await projectOf(files);
  const resolver = createResolver(project);
  const graphs = new Map([...project.parsed.keys()].map((path) => [path, resolver.resolve(path).graph]));
  const all = (list) =>
    [...graphs].flatMap(([path, graph]) => graph[list].map((item) => ({ ...item, user: `${path}#${item.from}` })));
  const distinct = (items) => [...new Set(items)].sort();
  return {
    graphs,
    facts: project.parsed,
    uses: all('uses'),
    unresolved: all('unresolved'),
    has: (id) => [...graphs].some(([path, { symbols }]) => symbols.some(({ name }) => `${path}#${name}` === id)),
    /** `path#user`, followed by the relation where it is not `calls`. */
    usersOf: (id) =>
      distinct(
        all('uses')
          .filter(({ to }) => to === id)
          .map(({ user, relation }) => (relation === 'calls' ? user : `${user} ${relation}`)),
      ),
    /** The users that have an unresolved use of this name. */
    doubtsOf: (word) =>
      distinct(
        all('unresolved')
          .filter(({ name }) => name === word)
          .map(({ user }) => user),
      ),
  };
}

/**
 * A test of a tiny project. `expected` gives all the users of each symbol, as `usersOf` writes them; a key `?name`
 * gives all who have an unresolved use of that name.
 */
export function testUses(title, files, expected) {
  test(title, async () => {
    const project = await resolved(files);
    for (const [path, { status, failure }] of project.facts)
      assert.equal(status, 'parsed', `${path}: ${failure ?? 'a syntax error'}`);
    const actual = Object.keys(expected).map((key) => {
      if (key.startsWith('?')) return [key, project.doubtsOf(key.slice(1))];
      return [key, project.has(key) ? project.usersOf(key) : 'no such symbol'];
    });
    assert.deepEqual(
      Object.fromEntries(actual),
      Object.fromEntries(Object.entries(expected).map(([key, users]) => [key, users.toSorted()])),
    );
  });
}
