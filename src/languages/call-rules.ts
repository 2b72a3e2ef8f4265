/** What decides, in one language, whether a call still fits a function that has changed. */
export interface CallRules {
  /**
   * Says what becomes of a value. It runs only on files that a change concerns. The captures are `@awaited`, `@dropped`
   * (a statement of its own), `@consumed` (indexed, called, computed with) and `@tested` (checked for absence).
   * `@held` with `@name` is a value put in a variable, and `@tag` with `@key` a component with its attributes.
   */
  query?: string;
  /** `lazy`: an asynchronous function does nothing until it is awaited. Absent where there are none. */
  promises?: 'lazy' | 'eager';
  /** A call runs although it passes too many arguments, or too few. */
  tolerates?: readonly ('surplus' | 'missing')[];
  /** An override may leave out parameters that its base has. */
  shortOverrides?: boolean;
  /** A lambda can stand for an interface with one abstract method. */
  lambdasImplement?: boolean;
  /** A literal can stand for an object of a class. */
  convertsLiterals?: boolean;
  /** Whether the code in `user` sees what `home` neither exports nor marks private. */
  seesUnexported?(user: string, home: string): boolean;
}
