import { z } from 'zod';
import { requireFile } from '../search/find-file.ts';
import { requireSymbol } from '../search/find-symbol.ts';
import { testsReaching } from '../impact/tests/tests-reaching.ts';
import { SelectedTest } from '../model/impact.ts';
import { counted, defineQuery, fileField, limited, limitField, listFields, symbolField } from './query.ts';
import { blindFile, subjectOf } from './rows.ts';

export const testCoverage = defineQuery({
  name: 'test_coverage',
  description:
    'Which tests can run a symbol or a file, and by what chain. The likeliest to fail come first. Give symbol or file.',
  input: { symbol: symbolField.optional(), file: fileField.optional(), limit: limitField(100) },
  output: {
    subject: z.string(),
    tests: z.array(SelectedTest.extend({ chain: z.array(z.string()).describe('From the test to the subject.') })),
    ...listFields,
  },
  run(input, { graph, root, warn }) {
    const subject = subjectOf(input);
    const symbol = 'symbol' in subject ? graph.symbol(requireSymbol(graph, subject.symbol, root)) : undefined;
    const path = 'file' in subject ? requireFile(graph, subject.file, root) : (symbol?.path ?? '');
    const blind = blindFile(graph, path);
    if (blind) warn(blind);
    const [tests, list] = limited(testsReaching(graph, symbol ? [symbol.node] : graph.nodesIn(path)), input.limit);
    return { subject: symbol?.id ?? path, tests, ...list };
  },
  summarize: ({ subject, total }) =>
    total === 0 ? `No test reaches ${subject}` : `${subject} is reached by ${counted(total, 'test file')}`,
});
