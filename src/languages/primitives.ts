import type { Literal } from '../model/outline.ts';

const PRIMITIVES: Record<Literal, RegExp> = {
  string: /^(?:str|string|&('\w+)?str|charsequence|(const)?std::string(_view)?&?)$/i,
  number: /^(?:u?int\d*|integer|long|short|float\d*|double|decimal|number|[iuf](\d+|size))$/i,
  boolean: /^bool(?:ean)?$/i,
};
const NOTHING = /^(?:None|null|undefined|)$/;

/** The kinds of literal that a declared type stands for. Nothing if it may stand for anything else. */
export function primitivesOf(type: string | undefined): Literal[] | undefined {
  const parts =
    type
      ?.replace(/^Optional\[(.*)\]$/, '$1')
      .split(/[|?]/)
      .filter((part) => !NOTHING.test(part)) ?? [];
  const kinds = parts.flatMap(
    (part) => (['string', 'number', 'boolean'] as const).find((kind) => PRIMITIVES[kind].test(part)) ?? [],
  );
  return kinds.length > 0 && kinds.length === parts.length ? kinds : undefined;
}
