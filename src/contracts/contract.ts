import type { ContractRelation, SymbolId, SymbolRecord } from '../model/graph.ts';
import type { Topic, TopicValues } from '../model/topics.ts';

/** A place in a file that is known from its surroundings. `symbol` is `<module>` in a file that is not source. */
export interface Spot {
  symbol: string;
  line: number;
}

export interface Place extends Spot {
  path: string;
}

/** A place that makes a key available, such as `http:GET /users/{}` or `env:SMTP_HOST`. */
export interface Provision extends Place {
  key: string;
  endLine?: number;
  /** What a request for the key runs, and what runs before that. */
  handlers?: SymbolId[];
  middleware?: SymbolId[];
  /** The key is only another name for `symbol`, so it gets no node of its own. */
  alias?: boolean;
  /** It describes the key, as an OpenAPI file does, and counts only where nothing implements it. */
  standIn?: boolean;
  /** An unknown prefix may come before the key. */
  open?: boolean;
  /** The key that a migration renames to this one. */
  formerly?: string;
  /** For a column, the key of its table. */
  partOf?: string;
  /** The service or project that it belongs to. Only providers of one group are copies of each other. */
  group?: string;
  /** Its loss breaks nothing, as when a test stops setting a variable. */
  incidental?: boolean;
}

export interface ContractUse extends Place {
  key: string;
  relation: ContractRelation;
  /** It only looks like a use: the text is there, but not what is done with it. */
  loose?: boolean;
  /** It works without a provider, as a variable with a default does. */
  optional?: boolean;
  /** `symbol` is a field that stands for the key, so the field's users depend on the key too. */
  mapped?: boolean;
  /** It only hands the key on or fills it, so it does not make a provider needed. */
  passive?: boolean;
  /** What it expects of the provider besides the name, such as a column's type and length. */
  shape?: string;
  /** Its file is made from the provider, and is up to date if a change touches both. */
  generated?: boolean;
  /** Words near the use that tell providers of one name apart. */
  hints?: readonly string[];
}

export interface Match {
  found: readonly Provision[];
  /** False if only a part of the key could be compared. */
  sure: boolean;
}

export const NO_MATCH: Match = { found: [], sure: false };

export type PlacedSymbol = SymbolRecord & { path: string };

/** A member that code looks up on an object. `target` is absent where the object's type is not known. */
export interface MemberUse extends Place {
  target?: PlacedSymbol;
}

/** What a kind may ask about the repository, on one side of a change. */
export interface Surroundings {
  paths(): readonly string[];
  filesWith<Facts>(topic: Topic<Facts>): ReadonlyMap<string, Facts>;
  isTest(path: string): boolean;
  /** The nearest folder with a manifest. */
  projectOf(path: string): string;
  symbolsIn(path: string): readonly PlacedSymbol[];
  /** The symbols whose name ends in this word. */
  named(word: string): readonly PlacedSymbol[];
  /** The symbols that these lines use. */
  usedAt(path: string, line: number, endLine?: number): readonly PlacedSymbol[];
  basesOf(type: PlacedSymbol): readonly PlacedSymbol[];
  /** The indexed uses of members of this name, on lines that exist on this side. */
  memberUses(word: string): readonly MemberUse[];
}

/** `foreign` is set for a use in another repository. */
export type Matcher = (use: ContractUse, foreign?: boolean) => Match;

export interface Gathered {
  provisions: Provision[];
  uses: ContractUse[];
  /** By default a use matches the provisions of the very same key. */
  match?: Matcher;
  /** What the walk to the tests needs of the join besides edges, by path. It is kept with each file's graph. */
  topicsOf?: (links: readonly (Match & { use: ContractUse })[]) => Map<string, TopicValues>;
  /** For a use that matches nothing: whether this repository should provide it. */
  isExpected?: (use: ContractUse) => boolean;
  /** Whether a file is of the sort that provides keys, even if none could be read from it. */
  mayProvide?: (path: string) => boolean;
}

/** One kind of contract: how the stored facts of all files are put together into keys. */
export interface Kind<Facts = unknown> {
  topic: Topic<Facts>;
  /** Its keys also depend on which files and symbols exist. */
  namesCode?: boolean;
  gather(files: ReadonlyMap<string, Facts>, repository: Surroundings): Gathered;
}

/** Facts without their empty lists and tables, or nothing if that leaves none. Most files then store nothing. */
export function withoutEmpty<Facts extends object>(facts: Facts): Partial<Facts> | undefined {
  const isEmpty = (value: unknown) => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  const entries = Object.entries(facts).filter(([, value]) => !isEmpty(value));
  return entries.length > 0 ? (Object.fromEntries(entries) as Partial<Facts>) : undefined;
}
