import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import type { Tool } from '../tools/tool.ts';
import { fromRoot, symbolFromRoot } from './paths.ts';

/** What the command line needs to know of one field of a tool's input. */
export interface Field {
  name: string;
  description: string;
  required: boolean;
  type: 'text' | 'number' | 'flag' | 'list';
  choices?: string[];
  fallback?: unknown;
}

export function fieldsOf(tool: Tool): Field[] {
  return Object.entries<z.ZodType>(tool.input.shape).map(([name, schema]) => {
    const optional = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
    const inner = optional ? schema.unwrap() : schema;
    return {
      name,
      description: schema.description ?? '',
      required: !optional,
      type:
        inner instanceof z.ZodNumber
          ? 'number'
          : inner instanceof z.ZodBoolean
            ? 'flag'
            : inner instanceof z.ZodArray
              ? 'list'
              : 'text',
      choices: inner instanceof z.ZodEnum ? inner.options.map(String) : undefined,
      fallback: schema instanceof z.ZodDefault ? schema.def.defaultValue : undefined,
    };
  });
}

function number(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number.');
}

export function addOption(command: Command, { name, description, type, choices, fallback }: Field): void {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const value = { text: ' <text>', number: ' <number>', flag: '', list: ' <item...>' }[type];
  const option = new Option(flag + value, description);
  if (choices) option.choices(choices);
  if (type === 'number') option.argParser(number);
  command.addOption(type === 'flag' || fallback === undefined ? option : option.default(fallback));
}

const READ_FROM_HERE = new Map([
  ['file', fromRoot],
  ['files', fromRoot],
  ['symbol', symbolFromRoot],
  ['symbols', symbolFromRoot],
  ['name', symbolFromRoot],
  ['a', symbolFromRoot],
  ['b', symbolFromRoot],
]);

/** The input with each typed path turned into one from the repository's root. */
export function withRootPaths(input: Record<string, unknown>, root: string | undefined): Record<string, unknown> {
  const entries = Object.entries(input).map(([name, value]) => {
    const read = (item: unknown) =>
      typeof item === 'string' ? (READ_FROM_HERE.get(name)?.(item, root) ?? item) : item;
    return [name, Array.isArray(value) ? value.map(read) : read(value)];
  });
  return Object.fromEntries(entries);
}
