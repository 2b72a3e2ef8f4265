import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parseQuery } from '../../src/extract/query/parse-query.ts';
import { querySource } from '../../src/extract/read-file.ts';
import { loadGrammar } from '../../src/extract/syntax-tree.ts';
import { LANGUAGES } from '../../src/languages/registry.ts';

/** The nodes that jsdoc.ts makes. */
const MADE = /^doc_/;
/** The nodes and fields that a language adds when it reshapes its tree are spelled in its syntax.ts. */
const reshapers = (grammar) =>
  globSync(`src/languages/${grammar}/syntax.ts`)
    .map((path) => readFileSync(path, 'utf8'))
    .join('');
const stepsOf = (step) => [step, ...[...step.children, ...(step.options ?? [])].flatMap(stepsOf)];

for (const dialect of LANGUAGES.flatMap(({ dialects }) => dialects)) {
  test(`the query for .${dialect.extensions[0]} names only nodes and fields that its grammar has`, async () => {
    const grammar = await loadGrammar(dialect.grammar);
    const steps = parseQuery(await querySource(dialect)).flatMap(({ root }) => stepsOf(root));
    const isNode = ({ type, named }) => {
      const id = grammar.idForNodeType(type, named);
      return id !== null && !grammar.supertypes.includes(id);
    };
    const nodes = steps
      .filter((step) => step.type !== undefined && !isNode(step) && !MADE.test(step.type))
      .map(({ type }) => type);
    const fields = steps.flatMap(({ field, absentFields }) => [field ?? [], absentFields].flat());
    assert.ok(steps.length > 0);
    const foreign = [...nodes, ...fields.filter((field) => grammar.fieldIdForName(field) === null)];
    assert.deepEqual(
      foreign.filter((name) => !reshapers(dialect.grammar).includes(`'${name}'`)),
      [],
    );
  });
}
