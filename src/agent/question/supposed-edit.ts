import { lastWord, splitSymbolId } from '../../model/symbol-id.ts';
import { sourceOf, symbolsNamed } from '../lookups.ts';
import type { Toolbox } from '../run.ts';

/** "What if I delete X?" says more than that X changes. It is judged as the diff that does it. */
export type SupposedEdit = { kind: 'removed' } | { kind: 'renamed'; to?: string };

const KIND = '(?:function|method|class|constant|variable|property|field|type)';
const OBJECT = String.raw`(?:the )?(?:${KIND} )?(?:X|it)(?: ${KIND})?`;
/** In "remove X's cache" and "drop X support", X stays. */
const ENDS = String.raw`(?=$|[,.?!]| (?:in|from|of|to|and|or|safe\w*|without|entirely|breaks?|affects?|would|will)\b)`;
const PASSIVE = String.raw`\b(?:X|it) (?:is|was|were|gets?|be)(?: safely)?`;
const REMOVES = new RegExp(
  String.raw`\b(?:remov\w+|delet\w+|drop\w*|rid of) ${OBJECT}${ENDS}|${PASSIVE} (?:removed|deleted)|\bX safe to (?:remove|delete)`,
  'i',
);
const RENAMES = new RegExp(String.raw`\brenam\w+ ${OBJECT}${ENDS}|${PASSIVE} renamed`, 'i');
const NEW_NAME = /(?<=\brenam\w+ .{0,200}) (?:to|as) `?(?:\w+\.)?([\p{L}_$][\p{L}\p{N}_$]*)(?:\(\))?`?/iu;

/** The new name of a rename is no symbol yet, so it must not be looked up. */
export const withoutNewName = (question: string): string => question.replace(NEW_NAME, '');

/** `words` is the question with X in place of its names. */
export function editIn(question: string, words: string): SupposedEdit | undefined {
  if (RENAMES.test(words)) return { kind: 'renamed', to: NEW_NAME.exec(question)?.[1] };
  return REMOVES.test(words) ? { kind: 'removed' } : undefined;
}

const SUPPOSED = 'Supposed by a question: ';

/** What a diff stands for, if it was made here. The diff quotes source, which a model may read only within its budget. */
export const suppositionOf = (diff: string): string | undefined =>
  diff.startsWith(SUPPOSED) ? diff.split('\n', 1)[0] : undefined;

/** The lines of a definition, with the name replaced on the first that has it and is no comment or decorator. */
function renamed(lines: string[], from: string, to: string): string[] {
  const replaced = (line: string) => line.replaceAll(/[\p{L}\p{N}_$]+/gu, (word) => (word === from ? to : word));
  const head = lines.findIndex((line) => !/^\s*[@#/*]/.test(line) && replaced(line) !== line);
  return lines.map((line, at) => (at === head ? replaced(line) : line));
}

/** The diff, and the id of the symbol in it. Nothing if `name` does not mean one symbol. */
export async function diffOf(toolbox: Toolbox, name: string, edit: SupposedEdit) {
  const [symbol, ...others] = (await symbolsNamed(toolbox, name)).symbols.map(({ id }) => id);
  if (!symbol || others.length > 0) return undefined;
  const { file, startLine, text } = await sourceOf(toolbox, symbol);
  const word = lastWord(splitSymbolId(symbol).name);
  const before = text.split('\n');
  const after = edit.kind === 'renamed' ? renamed(before, word, edit.to ?? `${word}_renamed`) : [];
  const lines = [
    `${SUPPOSED}${symbol} is ${edit.kind}${edit.kind === 'renamed' && edit.to ? ` to ${edit.to}` : ''}.`,
    `--- a/${file}`,
    `+++ b/${file}`,
    `@@ -${startLine},${before.length} +${startLine - Number(after.length === 0)},${after.length} @@`,
    ...before.map((line) => `-${line}`),
    ...after.map((line) => `+${line}`),
  ];
  return { symbol, text: `${lines.join('\n')}\n` };
}
