import { type ExpressionId, isFunction, isType } from '../model/facts.ts';
import { receiverOf, resultOfValue } from './calls.ts';
import { elementsOf, isText, libraryResult } from './containers.ts';
import type { Context } from './context.ts';
import { valuesOf } from './evaluate.ts';
import type { Arguments } from './overloads.ts';
import { typeOf } from './types.ts';
import { gather, holdsOurs, instanceOf, outside, UNKNOWN, type Value, type Values } from './values.ts';

const isCallback = (value: Value) => value.is === 'defined' && isFunction(value.entity);

/** The type arguments that are written after a callee. */
function typeArgumentsOf({ unit }: Arguments, callee: ExpressionId): ExpressionId[] {
  const expression = unit.facts.expressions[callee];
  if (expression?.[0] !== 'index') return [];
  const [, , ...ids] = expression;
  return ids;
}

/** What a function of the library gives for its arguments, if the language says. */
function resultOfFunction(context: Context, name: string, { unit, ids }: Arguments): Values | undefined {
  const { library } = context;
  const of = (id: ExpressionId | undefined) => (id === undefined ? [] : valuesOf(context, unit, id));
  const first = () => of(ids[0]);
  const called = () => gather(first(), (value) => (isCallback(value) ? resultOfValue(context, value) : [value]));
  if (library.textFunctions.has(name)) return outside(library.literals.keys().next().value ?? '');
  if (library.listFunctions.has(name) && holdsOurs(first())) return outside('<list>', gather(ids, of));
  if (library.wrappers.has(name) || library.sameFunctions.has(name)) return first();
  if (library.elementFunctions.has(name)) return elementsOf(context, first(), 'loop');
  if (library.boxFunctions.has(name)) return outside('<list>', called());
  if (library.resultFunctions.has(name)) return called();
  if (library.callbackFunctions.has(name)) return of(ids.at(-1)).some(isCallback) ? of(ids.at(-1)) : undefined;
  if (library.sameMethods.has(name) && /values/i.test(name))
    return outside('<list>', elementsOf(context, first(), 'index'));
  if (!library.pairMethods.has(name)) return undefined;
  return outside('<list>', outside('tuple', outside('number'), elementsOf(context, first(), 'index')));
}

const isContainerMethod = ({ library }: Context, name: string) =>
  library.elementMethods.has(name) ||
  library.sameMethods.has(name) ||
  library.pairMethods.has(name) ||
  library.mapMethods.has(name) ||
  library.optionalMethods.has(name) ||
  library.cursorMethods.has(name) ||
  library.flatMapMethods.has(name);

/** What calling something of another package, or of the language, gives. */
export function resultOfOutside(context: Context, name: string, callee: ExpressionId, args: Arguments): Values {
  const { library, language } = context;
  const { unit, ids } = args;
  const argument = (id: ExpressionId | undefined) => (id === undefined ? [] : valuesOf(context, unit, id));
  const typeIds = typeArgumentsOf(args, callee);
  if (library.typedFunctions.has(name)) {
    const type = typeIds[0] ?? ids.find((id) => argument(id).some(({ is }) => is === 'defined'));
    if (type !== undefined) return typeOf(context, unit, type);
  }
  if (typeIds[0] !== undefined && library.boxFunctions.has(name))
    return outside('<list>', typeOf(context, unit, typeIds[0]));
  const [objects = []] = receiverOf(context, unit, callee) ?? [];
  if (library.wrapperMethods.has(name) && objects.some(({ is }) => is === 'instance' || is === 'module')) {
    return argument(ids[0]).some(isCallback) ? UNKNOWN : objects;
  }
  const isMethod = objects.some((object) => object.is === 'outside' && object.args.length > 0);
  const known = ids.length > 0 && !isMethod ? resultOfFunction(context, name, args) : undefined;
  if (known) return known;
  if (objects.length > 0 && isContainerMethod(context, name)) {
    const mapped = () => gather(argument(ids.at(-1)), (value) => resultOfValue(context, value));
    return gather(objects, (object) => (object.is === 'outside' && libraryResult(context, name, object, mapped)) || []);
  }
  if (library.dynamicFunctions.has(name)) return UNKNOWN;
  // What a string's method gives is plain data. Where overloads are chosen by type, it must not pass for a string.
  const [text] = objects;
  if (objects.length === 1 && text?.is === 'outside' && isText(context, text) && !language.overloads) return objects;
  if (/^[A-Z]/.test(name) && !language.capitalFunctions) return outside(name);
  // An outside function that is handed something of the repository may well hand it back.
  const handed =
    holdsOurs(objects) ||
    ids.some((id) => holdsOurs(argument(id))) ||
    typeIds.some((id) => holdsOurs(typeOf(context, unit, id)));
  return handed ? UNKNOWN : outside('');
}

/** What a class's method gives that the language or a framework supplies: `Color.valueOf(…)`, `User.find(…)`. */
export function resultOfFactory(
  context: Context,
  { unit, ids }: Arguments,
  callee: ExpressionId,
  name: string,
): Values {
  const { factoryMethods, listingMethods, typedFunctions } = context.library;
  const [first] = ids;
  const asked =
    typedFunctions.has(name) &&
    first !== undefined &&
    valuesOf(context, unit, first).some((value) => value.is === 'defined' && isType(value.entity));
  if (asked) return typeOf(context, unit, first);
  const [objects = []] =
    ((factoryMethods.has(name) || listingMethods.has(name)) && receiverOf(context, unit, callee)) || [];
  const made = objects.flatMap((value) =>
    value.is === 'defined' && isType(value.entity) ? instanceOf(value.entity, 'declared') : [],
  );
  return made.length > 0 && listingMethods.has(name) ? outside('<list>', made) : made;
}
