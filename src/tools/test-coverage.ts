import { z } from 'zod';
import { testsReaching } from '../impact/tests/tests-reaching.ts';
import { SelectedTest } from '../model/impact.ts';
import {
  counted,
  defineRepositoryTool,
  fileField,
  limited,
  limitField,
  listFields,
  symbolField,
} from './repository-tool.ts';
import { blindFile, placeOf } from './rows.ts';

export const testCoverage = defineRepositoryTool({
  name: 'test_coverage',
  description:
    'Which tests can run a symbol or a file, and by what chain. The likeliest to fail come first. Give symbol or file.',
  input: { symbol: symbolField.optional(), file: fileField.optional(), limit: limitField(100) },
  output: {
    subject: z.string(),
    tests: z.array(
      SelectedTest.pick({ path: true, names: true, reasons: true }).extend({
        chain: z.array(z.string()).describe('From the test to the subject.'),
      }),
    ),
    ...listFields,
  },
  survey(input, { graph, root, warn }) {
    const { path, symbol } = placeOf(graph, input, root);
    const blind = blindFile(graph, path);
    if (blind) warn(blind);
    const found = testsReaching(graph, symbol ? [symbol.node] : graph.nodesIn(path));
    const [tests, list] = limited(
      found.map(({ path: test, names, reasons, chain }) => ({ path: test, names, reasons, chain })),
      input.limit,
    );
    return { subject: symbol?.id ?? path, tests, ...list };
  },
  summarize: ({ subject, total }) =>
    total === 0 ? `No test reaches ${subject}` : `${subject} is reached by ${counted(total, 'test file')}`,
});
