import { hasOverloads } from '../languages/language.ts';
import { containerShape, isWrapperMethod, type Shape } from '../languages/library.ts';
import type { ExpressionId } from '../model/facts.ts';
import { isText, receiverOf } from './containers.ts';
import type { Context } from './context.ts';
import type { Arguments } from './overloads.ts';
import { isCallback, valuesOfShapes } from './shapes.ts';
import { holdsOurs, outside, UNKNOWN, type Values } from './values.ts';

function useAsFunction(context: Context, callee: ExpressionId, { unit, ids }: Arguments) {
  const expression = unit.facts.expressions[callee];
  const types = expression?.[0] === 'index' ? expression.slice(2).map(Number) : [];
  const args = ids.map((id) => () => context.valuesOf(unit, id));
  return { subject: () => args[0]?.() ?? [], args, types: types.map((id) => () => context.typeOf(unit, id)) };
}

const makes = ({ part }: Shape) => part === 'made';

/** What calling something of another package, or of the language, gives. */
export function resultOfOutside(context: Context, name: string, callee: ExpressionId, given: Arguments): Values {
  const { library, language } = context;
  const use = useAsFunction(context, callee, given);
  const { args, types } = use;
  const [objects = []] = receiverOf(context, given.unit, callee) ?? [];
  if (isWrapperMethod(library, name) && objects.some(({ is }) => is === 'instance' || is === 'module'))
    return args[0]?.().some(isCallback) ? UNKNOWN : objects;
  // A function that bears the name of a container's method is not meant when a container is asked.
  const isMethod = objects.some((object) => object.is === 'outside' && object.args.length > 0);
  const applies = (shape: Shape) =>
    makes(shape) ||
    shape.part === 'unknown' ||
    (!isMethod && (args.length > 0 || (shape.part === 'result' && types.length > 0)));
  const known = valuesOfShapes(context, library.functions.get(name)?.filter(applies), use);
  if (known) return known;
  const shape = objects.length > 0 && containerShape(library, name);
  if (shape) {
    const callback = args.at(-1) ?? (() => []);
    const containers = objects.filter(({ is }) => is === 'outside');
    if (containers.length === 0) return [];
    return valuesOfShapes(context, [shape], { subject: () => containers, callback, args, types }) ?? [];
  }
  // What a string's method gives is plain data. Where overloads are chosen by type, it must not pass for a string.
  const [text] = objects;
  if (objects.length === 1 && text?.is === 'outside' && isText(context, text) && !hasOverloads(language))
    return objects;
  if (library.constructors?.test(name)) return outside(name);
  // An outside function that is handed something of the repository may well hand it back.
  return holdsOurs(objects) || [...args, ...types].some((values) => holdsOurs(values())) ? UNKNOWN : outside('');
}

/** What a method gives that a class of the repository has from the language or a framework: `Color.valueOf(…)`. */
export function resultOfFactory(context: Context, given: Arguments, callee: ExpressionId, name: string): Values {
  const { functions, methods } = context.library;
  const asked = valuesOfShapes(context, functions.get(name)?.filter(makes), useAsFunction(context, callee, given));
  const shapes = methods.get(name)?.filter(makes);
  if (asked || !shapes?.length) return asked ?? [];
  const [subject = []] = receiverOf(context, given.unit, callee) ?? [];
  return valuesOfShapes(context, shapes, { subject: () => subject }) ?? [];
}
