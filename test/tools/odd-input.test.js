import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { createApp } from '../../src/app.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { AftershockError } from '../../src/model/errors.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder } from '../support/scratch.js';
import { SHOP, shopRepo } from '../support/shop.js';

const app = await createApp(readSettings({ AFTERSHOCK_HOME: scratchFolder() }), {
  role: 'indexer',
  lifetime: 'command',
});
after(() => app.close());
const shop = shopRepo();
await app.catalog.index({ source: shop.folder });

const REAL = [...Object.keys(SHOP), 'shop', shop.folder, 'price_of', 'Cart', 'Cart.total', 'total', '<module>'];
const ODD = ['#', '.', '..', ':', '/', '\\', '0', '2', '-1', '1e9', '--all', '*', '(', '"', ' ', '\n', '\0', '\ud800'];
const INHERITED = ['constructor', '__proto__'];
const piece = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...REAL) },
  { weight: 2, arbitrary: fc.constantFrom(...ODD, ...INHERITED) },
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const text = fc.oneof(
  fc.constantFrom(...REAL),
  fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join('')),
);

/** Values of the type that a field's JSON schema asks for, so that most inputs get past validation. */
function valuesOf(schema) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === 'array') return fc.array(valuesOf(schema.items), { minLength: 1, maxLength: 3 });
  if (schema.type === 'boolean') return fc.boolean();
  return schema.type === 'string' ? text : fc.integer({ min: schema.minimum ?? 0, max: schema.maximum ?? 99 });
}

// The tools for Cypher need Neo4j, and are tested with it.
const tools = app.registry.tools.filter(
  ({ effect, name }) => effect === 'reads' && !/^graph_(schema|query)$/.test(name),
);

for (const tool of tools) {
  test(`${tool.name} answers to its schema or names the fault, whatever ids and paths it gets`, async () => {
    const { properties, required = [] } = tool.input.toJSONSchema({ io: 'input' });
    const { repo: _repo, diff: _diff, ...fields } = properties;
    const model = Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name, valuesOf(schema)]));
    const optional = Object.keys(model).filter((name) => !required.includes(name));
    const inputs = fc
      .tuple(fc.record(model), fc.subarray(optional, { maxLength: Math.min(2, optional.length) }))
      .map(([all, given]) => Object.fromEntries([...required, ...given].map((name) => [name, all[name]])));
    let answered = 0;
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => {
        try {
          tool.output.parse((await app.registry.invoke(tool.name, input, { caller: LOCAL_CALLER })).output);
          answered++;
        } catch (error) {
          if (!(error instanceof AftershockError) || error.status >= 500) throw error;
        }
      }),
      { seed: 5, numRuns: 150 },
    );
    assert.ok(answered > 0);
  });
}
