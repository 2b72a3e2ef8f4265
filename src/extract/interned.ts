/** The engine's one copy of a string, which it keeps for property names. Two such copies compare in one step. */
export const interned = (text: string): string => Object.keys({ [text]: true })[0] ?? text;
