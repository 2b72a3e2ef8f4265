import colors from 'picocolors';
import type { Warning } from '../../model/errors.ts';
import { sure } from '../../model/sure.ts';

/** Colour only for a person. A pipe gets none even in CI, where picocolors would turn it on. */
export const paint = colors.createColors(process.stdout.isTTY === true && colors.isColorSupported);

/** Names, source and commit messages come from the repository, and must not steer the terminal. */
export const inert = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

export const print = (text: string): void => void process.stdout.write(`${text}\n`);
/** A program gets the word as it is. A terminal gets none of its control characters. */
export const printWord = (word: string): void =>
  print(process.stdout.isTTY ? word.replace(/\p{Cc}/gu, '\uFFFD') : word);
/** JSON.stringify escapes only the control characters below the space. */
export const printJson = (value: unknown): void =>
  print(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`));
export const note = (text: string): void => void process.stderr.write(`${inert(text)}\n`);

export function noteWarnings(warnings: readonly Warning[]): void {
  for (const { message } of warnings) note(`warning: ${message}`);
}

/** Rows as aligned columns. The last column is not padded, so it may be long. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string[] {
  const cells = rows.map((row) => row.map((cell) => inert(cell).replaceAll('\n', ' ')));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
  return cells.map((row) => (indent + row.map((cell, index) => cell.padEnd(sure(widths[index]))).join('  ')).trimEnd());
}
