import type { Parameter } from '../../model/outline.ts';
import type { CallShape } from '../../model/graph.ts';

/** What is wrong with a call. The text completes "calls NAME but ". Without proof it may still work. */
export interface Problem {
  text: string;
  proven: boolean;
}

interface Unfit {
  kind: 'surplus' | 'keyword' | 'missing';
  text: string;
  missing?: string[];
}

export const byPosition = ({ passing }: Parameter) => passing === 'positional' || passing === 'either';
const byName = ({ passing }: Parameter) => passing === 'keyword' || passing === 'either';
const count = (many: number) => `${many} ${many === 1 ? 'argument' : 'arguments'}`;

function misfitOf(call: CallShape, parameters: readonly Parameter[]): Unfit | undefined {
  const slots = parameters.filter(byPosition);
  const keywords = call.keywords ?? [];
  const takes = (passing: Parameter['passing']) => parameters.some((parameter) => parameter.passing === passing);
  if (call.positional > slots.length && !takes('rest')) {
    return { kind: 'surplus', text: `passes ${count(call.positional)}, and it now takes at most ${slots.length}` };
  }
  const filled = slots.slice(0, call.positional);
  for (const keyword of keywords) {
    const target = parameters.find((parameter) => byName(parameter) && parameter.name === keyword);
    if (!target && !takes('keywords'))
      return { kind: 'keyword', text: `passes ${keyword}, which it no longer takes by that name` };
    if (target && filled.includes(target))
      return { kind: 'keyword', text: `now passes ${keyword} twice, by position and by name` };
  }
  const missing = parameters.filter(
    (parameter) =>
      parameter.required &&
      (byPosition(parameter) || byName(parameter)) &&
      !filled.includes(parameter) &&
      !(byName(parameter) && keywords.includes(parameter.name)),
  );
  if (missing.length === 0 || call.spread) return undefined;
  const names = missing.map(({ name }) => name);
  const text = `does not pass the required ${names.map((name) => name || 'options').join(', ')}`;
  return { kind: 'missing', text, missing: names };
}

/** Why a call fits none of these overloads; nothing if it fits one. */
export function whyUnfit(call: CallShape, signatures: readonly Parameter[][]): Unfit | undefined {
  const reasons = signatures.map((parameters) => misfitOf(call, parameters));
  return reasons.includes(undefined) ? undefined : reasons[0];
}

export interface ParameterChange {
  /** The lists are equal, so the change is in something else, such as the result or a decorator. */
  same: boolean;
  /** Some call that fitted may fit no longer. */
  stricter: boolean;
  /** An argument that still fits by count may now land in another parameter, or in one of another type. */
  shifted: boolean;
  /** The overloads that are gone, if the function now has fewer. */
  lost: Parameter[][];
}

export function compareParameters(before: readonly Parameter[][], after: readonly Parameter[][]): ParameterChange {
  // One side has no parameters to go by, as when a class gains a generated constructor.
  if (before.length === 0 || after.length === 0) return { same: true, stricter: false, shifted: false, lost: [] };
  const same = JSON.stringify(before) === JSON.stringify(after);
  const keeps = (was: readonly Parameter[], now: readonly Parameter[]) =>
    was.every((parameter, at) => {
      const namesake = now.find(({ name }) => name === parameter.name);
      const heir = byPosition(parameter) ? now[at] : namesake;
      if (!heir) return !namesake;
      const renamed = !namesake && !was.some(({ name }) => name === heir.name);
      return (
        (heir === namesake || renamed) && heir.type === parameter.type && String(heir.keys) === String(parameter.keys)
      );
    });
  const extremes = (parameters: readonly Parameter[]): CallShape[] => {
    const named = (some: readonly Parameter[]) =>
      some.filter(({ passing }) => passing === 'keyword').map(({ name }) => name);
    const required = parameters.filter((parameter) => parameter.required);
    return [required, parameters].map((some) => ({
      positional: some.filter(byPosition).length,
      keywords: named(some),
    }));
  };
  const unmatched = before.filter((was) => !after.some((now) => keeps(was, now)));
  return {
    same,
    lost: after.length < before.length ? unmatched : [],
    stricter:
      (after.length < before.length && unmatched.length > 0) ||
      before.some((was) => extremes(was).some((call) => whyUnfit(call, after) !== undefined)),
    shifted: unmatched.length > 0,
  };
}
