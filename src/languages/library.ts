/** What a generic type of the library stands for. One with no role is taken to contain its first argument. */
export type TypeRole =
  /** Says nothing of a value: `any`. */
  | 'unknown'
  /** Its first argument (`Optional`, `Box`), any of them (`Union`), the class of it (`type[T]`), what calling it gives. */
  | 'wrapper'
  | 'union'
  | 'class'
  | 'result'
  /** A function, whose last argument is the result. */
  | 'function'
  | 'tuple'
  /** Keys and values. A loop gives pairs, keys or values. The members of a `record` are its values. */
  | 'map'
  | 'mapOfKeys'
  | 'mapOfValues'
  | 'record'
  /** If a language names any, `through` looks into no other type. */
  | 'pointer';

/** What a use of the library gives, in terms of its subject: a method's or field's object, a function's first argument. */
export type Part =
  /** The subject or its like. `wrapped`: the same, from a method that a `wrapper` lends to what it wraps. */
  | 'same'
  | 'wrapped'
  /** What indexing the subject gives, what a loop over it gives, and that with its key or position. */
  | 'element'
  | 'each'
  | 'pair'
  /** The subject's type argument at this position, as in a tuple; its last, if it has fewer. */
  | `${number}`
  /** Any argument that is something of the repository. */
  | 'argument'
  /** What the callback returns. For a function also its type argument, or an argument that is no callback. */
  | 'result'
  /** An object of the type argument, or of the class that it is handed or called on. */
  | 'made'
  | 'text'
  /** Anything of the repository, whatever it is given: `getattr`. */
  | 'unknown';

/** Names by what they give. In brackets, it comes in a container: `{ element: 'pop', '[result]': 'map' }`. */
type Gives = Partial<Record<Part | `[${Part}]`, string>>;

/** What the resolver must know of the names that come with a language. Each string is a list of words. */
export interface Library {
  /** Names that are there without an import. A use of one is never reported as unresolved. */
  builtins: string;
  /** `<list>` and `<map>` are the types of literals. */
  types?: Partial<Record<TypeRole, string>>;
  /** A name that stands twice gives the first that applies. */
  functions?: Gives;
  methods?: Gives;
  fields?: Gives;
  /** Outside functions with such a name make an object, and never hand an argument back. */
  constructors?: RegExp;
  /** The methods that run when an object is called or indexed, and those that a loop runs in turn. */
  operators?: { call?: string; index?: string; loop?: string[] };
  /** Decorators that hand what they decorate to no framework. */
  inertDecorators?: string;
  /** Outside base types that call none of a subtype's methods. */
  inertBases?: string;
  /** Outside objects that a program puts its own on, as in `request.user`. Their members are unknown, and not outside. */
  carriers?: string;
  /** Types that a literal fits, by the literal's `type`, text first. Overloads are told apart by them. */
  literals?: Record<string, string>;
}

export interface Shape {
  part: Part;
  listed: boolean;
}

const words = (list = '') => list.split(/\s+/).filter(Boolean);

function byWord<T>(table: Partial<Record<string, string>>, meaning: (key: string) => T): Map<string, T[]> {
  const meanings = new Map<string, T[]>();
  for (const [key, list] of Object.entries(table))
    for (const word of words(list)) meanings.set(word, [...(meanings.get(word) ?? []), meaning(key)]);
  return meanings;
}

// The keys of `Gives` are checked where a language writes them; `Object.entries` only forgets that.
const shapesOf = (gives: Gives = {}) =>
  byWord(gives, (key): Shape => ({ part: key.replace(/\W/g, '') as Part, listed: key.startsWith('[') }));

function index({
  builtins,
  types = {},
  functions,
  methods,
  fields,
  constructors,
  operators = {},
  inertDecorators,
  inertBases,
  carriers,
  literals = {},
}: Library) {
  const roles = Object.entries(types).flatMap(([role, list]) =>
    words(list).map((word) => [word, role as TypeRole] as const),
  );
  const fitting = Object.entries(literals).map(([literal, others]) => [literal, `${literal} ${others}`] as const);
  return {
    builtins: new Set(words(builtins)),
    types: new Map<string, TypeRole>([['tuple', 'tuple'], ['<map>', 'map'], ...roles]),
    hasPointers: types.pointer !== undefined,
    // A wrapper's name, called, wraps its argument.
    functions: shapesOf({ ...functions, same: [functions?.same, types.wrapper].join(' ') }),
    methods: shapesOf(methods),
    fields: shapesOf(fields),
    constructors,
    operators,
    inertDecorators: new Set(words(inertDecorators)),
    inertBases: new Set(words(inertBases)),
    carriers: new Set(words(carriers)),
    /** The kinds of literal that fit each built-in type. */
    literals: byWord(Object.fromEntries(fitting), (literal) => literal),
    text: Object.keys(literals)[0] ?? '',
  };
}

/** A `Library`, ready for look-up. */
export type LibraryWords = ReturnType<typeof index>;

const indexed = new Map<Library, LibraryWords>();

export function libraryOf({ library }: { library: Library }): LibraryWords {
  const known = indexed.get(library) ?? index(library);
  indexed.set(library, known);
  return known;
}

export const isMap = (role: TypeRole | undefined): boolean =>
  role === 'map' || role === 'mapOfKeys' || role === 'mapOfValues' || role === 'record';

export const isWrapperMethod = ({ methods }: LibraryWords, name: string): boolean =>
  methods.get(name)?.some(({ part }) => part === 'wrapped') ?? false;

/** What a method of this name gives when its object is a container. */
export const containerShape = ({ methods }: LibraryWords, name: string): Shape | undefined =>
  methods.get(name)?.find(({ part }) => part !== 'wrapped' && part !== 'made');
