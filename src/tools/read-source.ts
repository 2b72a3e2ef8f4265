import { z } from 'zod';
import { withoutValues } from '../contracts/settings/secrets.ts';
import { AftershockError } from '../model/errors.ts';
import { defineRepositoryTool, fileField, limitField, listFields, symbolField } from './repository-tool.ts';
import { placeOf } from './rows.ts';

const lineField = z.int().min(1).optional();

export const readSource = defineRepositoryTool({
  name: 'read_source',
  description: "The indexed text of a symbol or a file, so its lines agree with the graph's. Give symbol or file.",
  input: {
    symbol: symbolField.optional(),
    file: fileField.optional(),
    startLine: lineField.describe('First line, counted from the top of the file.'),
    endLine: lineField.describe('Last line.'),
    limit: limitField(400).describe('Most lines to give.'),
  },
  output: { file: z.string(), startLine: z.int(), endLine: z.int(), text: z.string(), ...listFields },
  async run(input, { graph, root, repository }) {
    const { path: file, symbol } = placeOf(graph, input, root);
    const whole = (await repository.snapshot.texts([file])).get(file);
    if (whole === undefined || graph.file(file)?.status === 'too_large') {
      throw new AftershockError(
        'unknown_file',
        `The index does not hold the text of ${file}; it may be too large. Read it in the checkout.`,
      );
    }
    const lines = withoutValues(file, whole).replace(/\n$/, '').split('\n');
    const startLine = input.startLine ?? symbol?.line ?? 1;
    const last = Math.min(input.endLine ?? symbol?.endLine ?? Infinity, lines.length);
    if (startLine > last) {
      const range = `${startLine} to ${input.endLine ?? last}`;
      throw new AftershockError(
        'invalid_request',
        `Lines ${range} are no range of ${file}, which has ${lines.length} lines.`,
      );
    }
    const endLine = Math.min(last, startLine + input.limit - 1);
    const text = lines.slice(startLine - 1, endLine).join('\n');
    return { file, startLine, endLine, text, total: last - startLine + 1, truncated: endLine < last };
  },
  summarize: ({ file, startLine, endLine }) => `${file}, lines ${startLine} to ${endLine}`,
});
