import type { Files, Language } from '../languages/language.ts';
import { libraryOf, type LibraryWords } from '../languages/library.ts';
import type { Expression, ExpressionId, Facts } from '../model/facts.ts';
import { fileKey, missingNameKey, providedKey, type ReadKey } from './reads.ts';
import type { Entity, Unit } from './units.ts';
import { type Access, type Instance, type Link, NOWHERE, UNKNOWN, type Value, type Values } from './values.ts';
import type { World } from './world.ts';

/** Inference stops this deep, well inside the default stack. */
const MAX_DEPTH = 160;

/**
 * Inference is mutually recursive: a member needs its object's type, which may need a call's result, which needs a
 * member. The rules ask each other these questions through the context, so no file has to import one above it.
 */
export interface Rules {
  follow(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Link;
  evaluate(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Values;
  interpret(context: Context, unit: Unit, id: ExpressionId, expression: Expression): Values;
  infer(context: Context, entity: Entity): Values;
  memberOf(context: Context, object: Value, name: string): Link;
  resultOfValue(context: Context, callee: Value): Values;
  elementsOf(context: Context, containers: Values, access: Access): Values;
}

/**
 * The resolution of one file. What it infers is never shared with another file's: inference cuts cycles where it
 * meets them, so shared results would depend on the order of the files, and an update could differ from a fresh index.
 */
export class Context {
  readonly reads = new Set<ReadKey>();
  readonly home: Unit<Facts>;
  readonly language: Language;
  readonly library: LibraryWords;
  readonly links = new Map<Expression, Link>();
  readonly parts = new Map<Entity, readonly Entity[]>();
  readonly lineages = new Map<Entity, readonly Instance[]>();
  readonly globals = new Map<string, readonly Entity[]>();
  readonly opened = new Map<string, Values>();
  readonly forwarded = new Map<string, Link>();
  readonly included = new Map<Unit, Set<Unit>>();
  readonly siblings = new Map<string, Unit[]>();
  includedOpeners: Entity[] | undefined;
  readonly #world: World;
  readonly #rules: Rules;
  readonly #values = new Map<Expression | Entity, Values>();
  readonly #types = new Map<Expression, Values>();
  readonly #units = new Map<string, Unit | undefined>();
  readonly #remembered = new Map<string, unknown>();
  readonly #missed = new Set<string>();
  #depth = 0;

  constructor(world: World, rules: Rules, home: Unit<Facts>) {
    this.#world = world;
    this.#rules = rules;
    this.home = home;
    this.language = home.language;
    this.library = libraryOf(home.language);
  }

  /** The definitions that an expression names. Their values are not worked out: most references do not need them. */
  linkOf(unit: Unit, id: ExpressionId): Link {
    const expression = unit.facts.expressions[id];
    if (!expression) return NOWHERE;
    return (
      this.links.get(expression) ??
      this.once(this.links, expression, NOWHERE, () => this.#rules.follow(this, unit, id, expression))
    );
  }

  /** All that an expression may evaluate to. */
  valuesOf(unit: Unit, id: ExpressionId): Values {
    const expression = unit.facts.expressions[id];
    if (!expression) return UNKNOWN;
    return (
      this.#values.get(expression) ??
      this.once(this.#values, expression, [], () => this.#rules.evaluate(this, unit, id, expression))
    );
  }

  /** What a value may be that is declared with this type. */
  typeOf(unit: Unit, id: ExpressionId): Values {
    const expression = unit.facts.expressions[id];
    if (!expression) return UNKNOWN;
    return this.once(this.#types, expression, [], () => this.#rules.interpret(this, unit, id, expression));
  }

  /** What a variable holds, or what a function returns. */
  contentOf(entity: Entity): Values {
    return this.#values.get(entity) ?? this.once(this.#values, entity, [], () => this.#rules.infer(this, entity));
  }

  memberOf(object: Value, name: string): Link {
    return this.#rules.memberOf(this, object, name);
  }

  /** What calling a value gives, whatever the arguments. */
  resultOf(callee: Value): Values {
    return this.#rules.resultOfValue(this, callee);
  }

  elementsOf(containers: Values, access: Access): Values {
    return this.#rules.elementsOf(this, containers, access);
  }

  unit(path: string): Unit | undefined {
    if (!this.#units.has(path)) {
      this.reads.add(fileKey(path));
      this.#units.set(path, path === this.home.path ? this.home : this.#world.unit(path));
    }
    return this.#units.get(path);
  }

  /** The members of a file or a namespace that have this name. */
  namedIn(scope: Entity, name: string): Entity[] | undefined {
    const found = scope.members?.get(name);
    if (!found && scope.unit !== this.home) this.#missed.add(name);
    return found;
  }

  /** All that the resolution has depended on. */
  allReads(): ReadKey[] {
    return [...this.reads, ...this.#missed.values().map(missingNameKey)];
  }

  providerPaths(key: string): readonly string[] {
    this.reads.add(providedKey(key));
    return this.#world.providers(key);
  }

  providers(key: string): Unit[] {
    return this.providerPaths(key).flatMap((path) => this.unit(path) ?? []);
  }

  /** Runs one of a language's look-ups. The key must hold all that the result depends on, besides the files. */
  lookUp<T>(key: string, find: (files: Files) => T): T {
    if (!this.#remembered.has(key)) this.#remembered.set(key, this.#world.lookUp(key, this.reads, find));
    return this.#remembered.get(key) as T;
  }

  /** Works something out once. While that runs, asking for the same again gives `meanwhile`. */
  once<K, V>(memo: Map<K, V>, key: K, meanwhile: V, work: () => V): V {
    const known = memo.get(key);
    if (known !== undefined) return known;
    if (this.#depth >= MAX_DEPTH) return meanwhile;
    memo.set(key, meanwhile);
    this.#depth++;
    const result = work();
    this.#depth--;
    memo.set(key, result);
    return result;
  }

  /**
   * Gives `otherwise` if odd code fills the stack or breaks an assumption of the resolver: that costs one use, which is
   * kept as unresolved, and not the index. A failure to read the project is no such thing, and is thrown on.
   */
  attempt<V>(otherwise: V, work: () => V): V {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
      this.#depth = 0;
      return otherwise;
    }
  }
}
