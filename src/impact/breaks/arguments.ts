import { isGone } from '../../diff/symbol-edit.ts';
import type { CallRules } from '../../languages/call-rules.ts';
import { primitivesOf } from '../../languages/primitives.ts';
import type { Argument, CallSite, Parameter, Signature } from '../../model/outline.ts';
import type { Edits } from './edits.ts';
import { byPosition, type Problem } from './fit.ts';

/** Two spellings of one name: `user_id` and `userId`. */
const plain = (name = '') => name.toLowerCase().replaceAll(/[^\p{L}\d]/gu, '');

function parameterFor(signature: Signature, args: readonly Argument[], argument: Argument): Parameter | undefined {
  if (argument.keyword !== undefined) return signature.find(({ name }) => name === argument.keyword);
  return signature.filter(byPosition)[args.filter(({ keyword }) => keyword === undefined).indexOf(argument)];
}

function shiftOf(
  argument: Argument,
  was: Parameter,
  now: Parameter | undefined,
  after: Signature,
): Problem | undefined {
  const hasMoved = was.name !== '' && was.name !== now?.name && after.some(({ name }) => name === was.name);
  if (!hasMoved || (now && argument.name !== undefined && plain(argument.name) === plain(now.name))) return undefined;
  const place = now ? `now lands in ${now.name || 'another parameter'}` : 'is now left over';
  return { text: `its argument for ${was.name} ${place}`, proven: true };
}

function typeOf({ graph }: Edits, rules: CallRules, argument: Argument, was: Parameter, now: Parameter) {
  const given = argument.literal ?? primitivesOf(argument.type)?.join();
  if (was.type === now.type || now.type === undefined || !primitivesOf(was.type)?.some((kind) => kind === given))
    return undefined;
  const taken = primitivesOf(now.type);
  const types = graph.named(now.type).map((node) => graph.kindOf(node));
  // Numbers and truth values stand for each other in too many languages.
  const isOther = taken
    ? !taken.some((kind) => (kind === 'string') === (given === 'string'))
    : !rules.convertsLiterals && types.length > 0 && types.every((kind) => kind === 'class');
  return isOther ? { text: `passes a ${given} for ${now.name}, which is now ${now.type}`, proven: true } : undefined;
}

function optionOf(edits: Edits, argument: Argument, was: Parameter, now: Parameter): Problem | undefined {
  const { keys, type } = now;
  const lost = keys && argument.keys?.find((key) => was.keys?.includes(key) && !keys.includes(key));
  if (lost === undefined) return undefined;
  // An option that is only dropped is ignored, unless its type refuses it.
  const proven =
    type === undefined
      ? keys?.some((key) => !was.keys?.includes(key)) === true
      : type.startsWith('{') || edits.named(lost).some(isGone);
  return { text: `passes the option ${lost}, which it no longer takes`, proven };
}

/** What is wrong with the arguments of a call whose number of them may still be right. */
export function argumentProblems(
  edits: Edits,
  rules: CallRules,
  { args, shape }: CallSite,
  [before, after]: readonly [Signature, Signature],
  isEdited: boolean,
): Problem[] {
  return (shape.spread ? [] : args).flatMap((argument) => {
    const [was, now] = [parameterFor(before, args, argument), parameterFor(after, args, argument)];
    if (!was) return [];
    const shift = isEdited || argument.keyword !== undefined ? undefined : shiftOf(argument, was, now, after);
    return shift ?? (now && (typeOf(edits, rules, argument, was, now) ?? optionOf(edits, argument, was, now))) ?? [];
  });
}

/** What is wrong with a call of a function that now has to be awaited. */
export function awaitProblem(rules: CallRules, { result }: CallSite, isEdited: boolean): Problem | undefined {
  if (result === 'awaited') return undefined;
  if (result === 'consumed') return { text: 'uses its result, which now has to be awaited', proven: true };
  const isLazy = rules.promises === 'lazy';
  if (isEdited && !(isLazy && result === 'dropped')) return undefined;
  return { text: 'does not await it, and it is now asynchronous', proven: isLazy };
}
