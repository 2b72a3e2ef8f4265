import { hasNamespaces, hasOverloads, type Language } from '../languages/language.ts';
import { type Definition, FLAG, type Surface } from '../model/facts.ts';
import type { SymbolId } from '../model/graph.ts';
import { qualifiedNames } from '../model/provided.ts';
import { at } from '../model/sure.ts';
import { lastWord, symbolId } from '../model/symbol-id.ts';

/** A definition, with its place. There is one object for each, so entities can be compared and used as keys. */
export interface Entity extends Definition {
  unit: Unit;
  outer: Entity | undefined;
  members: Map<string, Entity[]> | undefined;
  /** Its dotted name from the global namespace, in a language that has one. */
  qualified: string | undefined;
  /** Made when it is first asked for. */
  id: SymbolId | undefined;
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** One file's surface, or all the facts of the file that is being resolved, indexed for look-up. */
export class Unit<Known extends Surface = Surface> {
  readonly path: string;
  readonly language: Language;
  readonly family: string;
  readonly facts: Known;
  readonly entities: Entity[] = [];
  readonly module: Entity;
  readonly byQualified = new Map<string, Entity[]>();
  /** By the simple name of the type that they extend. */
  readonly extensions = new Map<string, Entity[]>();

  constructor(path: string, language: Language, facts: Known) {
    this.path = path;
    this.language = language;
    this.family = language.family ?? language.id;
    this.facts = facts;
    const qualified = hasNamespaces(language) ? qualifiedNames(facts.definitions) : [];
    for (const [id, definition] of facts.definitions.entries()) this.#enter(definition, qualified[id]);
    this.module = at(this.entities, 0);
  }

  #enter(definition: Definition, qualified: string | undefined): void {
    const { kind, name, parent, flags } = definition;
    const outer = this.entities[parent];
    // Every property is spelled out so that all entities have one shape, which keeps access to them fast.
    const entity: Entity = {
      kind,
      name,
      parent,
      flags,
      symbol: definition.symbol,
      type: definition.type,
      values: definition.values,
      narrowed: definition.narrowed,
      expected: definition.expected,
      decorated: definition.decorated,
      parameters: definition.parameters,
      typeParameters: definition.typeParameters,
      bases: definition.bases,
      opens: definition.opens,
      owner: definition.owner,
      unit: this,
      outer,
      members: undefined,
      qualified,
      id: undefined,
    };
    this.entities.push(entity);
    if (!outer || !(flags & FLAG.member)) return;
    if (kind === 'extension') return append(this.extensions, name, entity);
    append((outer.members ??= new Map<string, Entity[]>()), name, entity);
    // Where a constructor does not bear the name of its class, it can be called by its own: `super().__init__()`.
    if (kind === 'constructor' && !hasOverloads(this.language))
      append(outer.members, lastWord(entity.symbol ?? ''), entity);
    if (qualified && kind !== 'namespace') append(this.byQualified, qualified, entity);
  }
}

export const idOf = (entity: Entity): SymbolId | undefined =>
  entity.symbol === undefined ? undefined : (entity.id ??= symbolId(entity.unit.path, entity.symbol));

export const entitiesAt = (unit: Unit, ids: readonly number[] | undefined): Entity[] =>
  ids ? ids.flatMap((id) => unit.entities[id] ?? []) : [];
