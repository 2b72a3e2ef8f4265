import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { prose } from '../../src/present/escape.ts';
import { renderAnswer } from '../../src/present/answer/markdown.ts';

const answerWith = (text, count = 1) => {
  const many = (item) => Array.from({ length: count }, () => item);
  const ranked = many({ path: `${text}2`, probability: 0.5, reasons: [text] });
  return {
    changed: many({ path: text, symbol: text, kind: 'renamed', to: `${text}#${text}2` }),
    breaks: many({ file: text, symbol: text, line: 3, uses: text, why: text, confidence: 'exact', misfit: true }),
    reached: { production: count, tests: count, files: count },
    files: ranked,
    companions: ranked,
    tests: many({ path: text, names: [text], reasons: [text] }),
    runAll: false,
    untested: many(text),
    dependencies: many({ package: text, from: text, to: text, importers: many(text), affects: 'importers' }),
    downstream: many({
      repo: text,
      breaks: many({ file: text, line: 1, misfit: true }),
      tests: [],
      reviewers: many({ name: text }),
    }),
    reviewers: many({ name: text, reasons: [text] }),
    risk: { level: 'high', reasons: many(`${text}.`) },
    warnings: many({ code: 'x', message: text }),
  };
};

/** What a Markdown reader is left with outside code spans, which end at a run of as many backticks as began them. */
const outsideCode = (markdown) => markdown.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, 'CODE');

it('keeps repository text from mentioning, linking, loading or breaking out', () => {
  const pieces = [
    '@team',
    '#12',
    '![x](http://e.test/x)',
    '<img src=x>',
    '<!--',
    '`',
    '``',
    '\\',
    '\n\n# H',
    '\r',
    'www.e.test',
    '&commat;x',
    '[a]',
    ':tada:',
    '$x$',
    '|',
    ' ',
    '(',
    ')',
    '.',
    'word',
  ];
  const lineCount = renderAnswer(answerWith('word')).split('\n').length;
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
    const markdown = renderAnswer(answerWith(`x${parts.join('')}`));
    assert.equal(markdown.split('\n').length, lineCount);
    assert.doesNotMatch(outsideCode(markdown), /[@#![\]<>`\\&$|]|www\.|http|:\w+:/);
    assert.doesNotMatch(markdown, /<!--/);
  });
  fc.assert(property, { seed: 20_261_225, numRuns: 500 });
});

it('leaves plain words plain, and sets names as code', () => {
  assert.equal(
    prose('calls Till.ring_up (in shop/tax.py), 14 of 19 times.'),
    'calls `Till.ring_up` (in `shop/tax.py`), 14 of 19 times.',
  );
});

it('does not quote twice what a reason has quoted', () => {
  assert.equal(prose('mentions `realm`, `qop`.'), 'mentions `realm`, `qop`.');
});

it('tells many uses a file a line, and sets each step of a chain as code', () => {
  const use = (symbol) => ({
    file: 'a.py',
    symbol,
    line: 1,
    uses: 'b.py#Gate',
    why: 'constructs Gate',
    confidence: 'exact',
  });
  const markdown = renderAnswer({
    ...answerWith('word'),
    editJudged: false,
    breaks: ['open', 'open', 'shut', 'lock', 'lock', 'lock', 'lock'].map(use),
    tests: [{ path: 't.ts', names: [], reasons: ['t.ts → open → Gate (runs at import)'] }],
  });
  assert.match(markdown, /^- `a.py`: 7 uses of `Gate`, in `open`, `shut` and 1 more$/m);
  assert.match(markdown, /^- `t.ts`: reaches `open` → `Gate` \(runs at import\)$/m);
});

it('tells a removed type without its members', () => {
  const changed = ['Gate', 'Gate.open'].map((symbol) => ({ path: 'b.py', symbol, kind: 'removed' }));
  assert.match(renderAnswer({ ...answerWith('word'), changed }), /^\*\*Changed:\*\* `Gate` \(removed\) in `b.py`\.$/m);
});

it('stays short however long the lists are', () => {
  const markdown = renderAnswer(answerWith('word', 2000));
  assert.ok(markdown.split('\n').length < 70);
  assert.match(markdown, /2,000 uses in 1 file no longer fit/);
  assert.match(markdown, /- and 1,995 more/);
});
