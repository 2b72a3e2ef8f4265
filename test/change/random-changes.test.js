// Random edits to a random program, whose broken calls are known from how it was made.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { answerBothWays } from './both-sides.js';

const COUNT = 8;
const FILES = 3;
const LANGUAGES = {
  py: {
    imports: (file, names) => `from lib${file} import ${names.join(', ')}`,
    define: (name, extra, calls, mark) =>
      `def ${name}(a${extra ? ', b' : ''}):\n${calls.map((call) => `    ${call}\n`).join('')}    return ${mark}\n`,
    comment: '# A note.\n',
  },
  ts: {
    imports: (file, names) => `import { ${names.join(', ')} } from './lib${file}';`,
    define: (name, extra, calls, mark) =>
      `export function ${name}(a${extra ? ', b' : ''}) {\n${calls.map((call) => `  ${call};\n`).join('')}  return ${mark};\n}\n`,
    comment: '// A note.\n',
  },
};

const call = fc.record({ target: fc.nat(COUNT - 1), mended: fc.boolean() });
const plan = fc.array(
  fc.record({
    edit: fc.constantFrom('none', 'none', 'comment', 'remove', 'rename', 'require'),
    calls: fc.uniqueArray(call, { selector: ({ target }) => target, maxLength: 3 }),
  }),
  { minLength: COUNT, maxLength: COUNT },
);

/** The program before the edits or after them. Each function calls only those before it. */
function sourcesOf(functions, ending, after) {
  const { imports, define, comment } = LANGUAGES[ending];
  const editOf = (at) => (after ? functions[at].edit : 'none');
  const nameOf = (at, current) => (current && editOf(at) === 'rename' ? `fresh${at}` : `step${at}`);
  const files = Array.from({ length: FILES }, () => ({ taken: new Map(), texts: [] }));
  functions.forEach(({ calls }, at) => {
    if (editOf(at) === 'remove') return;
    const { taken, texts } = files[at % FILES];
    const live = calls.filter(({ target, mended }) => target < at && !(mended && editOf(target) === 'remove'));
    const lines = live.map(({ target, mended }) => {
      if (target % FILES !== at % FILES) taken.set(nameOf(target, mended), target % FILES);
      return `${nameOf(target, mended)}(${at}${mended && editOf(target) === 'require' ? ', 0' : ''})`;
    });
    const text = define(nameOf(at, true), editOf(at) === 'require', lines, `"only ${at}${at}"`);
    texts.push((editOf(at) === 'comment' ? comment : '') + text);
  });
  return Object.fromEntries(
    files.map(({ taken, texts }, file) => {
      const heads = [...Map.groupBy(taken.keys(), (name) => taken.get(name))].map(([from, names]) =>
        imports(from, names),
      );
      return [`lib${file}.${ending}`, [...heads, comment, ...texts].join('\n')];
    }),
  );
}

for (const ending of Object.keys(LANGUAGES)) {
  it(`lists exactly the calls that a change leaves broken, from either index: .${ending}`, async () => {
    let broken = 0;
    const property = fc.asyncProperty(plan, fc.nat(3), async (functions, context) => {
      const [files, changes] = [false, true].map((after) => sourcesOf(functions, ending, after));
      const expected = functions.flatMap(({ edit, calls }, at) =>
        calls
          .filter(({ target, mended }) => edit !== 'remove' && target < at && !mended)
          .filter(({ target }) => ['remove', 'rename', 'require'].includes(functions[target].edit))
          .map(({ target }) => `${at} calls ${target}`),
      );
      const { before, after } = await answerBothWays(files, changes, [`-U${context}`], false);
      for (const { breaks } of [before, after]) {
        const calls = breaks.filter(({ misfit, symbol }) => misfit && symbol !== '<module>');
        assert.deepEqual(
          calls.map(({ symbol, uses }) => `${symbol.at(-1)} calls ${uses.at(-1)}`).sort(),
          expected.sort(),
        );
      }
      broken += expected.length;
    });
    await fc.assert(property, { seed: 20_261_225, numRuns: 14, endOnFailure: true });
    assert.ok(broken > 0);
  });
}
