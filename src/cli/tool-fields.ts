import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import type { Tool } from '../tools/tool.ts';
import { fromRoot, symbolFromRoot } from './paths.ts';

/** What the command line needs to know of one field of a tool's input. */
export interface Field {
  name: string;
  description: string;
  required: boolean;
  type: 'text' | 'number' | 'flag' | 'list' | 'json';
  choices?: string[];
  fallback?: unknown;
}

const TYPES: Record<string, Field['type']> = { number: 'number', boolean: 'flag', array: 'list', record: 'json' };

export function fieldsOf(tool: Tool): Field[] {
  return Object.entries<z.ZodType>(tool.input.shape).map(([name, schema]) => {
    const optional = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
    const inner = optional ? schema.unwrap() : schema;
    return {
      name,
      description: schema.description ?? '',
      required: !optional,
      type:
        inner instanceof z.ZodArray && inner.element instanceof z.ZodObject
          ? 'json'
          : (TYPES[inner._zod.def.type] ?? 'text'),
      choices: inner instanceof z.ZodEnum ? inner.options.map(String) : undefined,
      fallback: schema instanceof z.ZodDefault ? schema.def.defaultValue : undefined,
    };
  });
}

function number(text: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number.');
}

function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('Give JSON.');
  }
}

export function addOption(command: Command, { name, description, type, choices, fallback }: Field): void {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const value = { text: ' <text>', number: ' <number>', flag: '', list: ' <item...>', json: ' <json>' }[type];
  const option = new Option(flag + value, description);
  if (choices) option.choices(choices);
  if (type === 'number') option.argParser(number);
  if (type === 'json') option.argParser(json);
  command.addOption(type === 'flag' || fallback === undefined ? option : option.default(fallback));
}

const PATH_FIELDS = ['file', 'files'];
const SYMBOL_FIELDS = ['symbol', 'symbols', 'name', 'a', 'b'];

/** The input with each typed path turned into one from the repository's root. */
export function withRootPaths(input: Record<string, unknown>, root: string | undefined): Record<string, unknown> {
  const entries = Object.entries(input).map(([name, value]) => {
    const from = PATH_FIELDS.includes(name) ? fromRoot : SYMBOL_FIELDS.includes(name) ? symbolFromRoot : undefined;
    const read = (item: unknown) => (from && typeof item === 'string' ? from(item, root) : item);
    return [name, Array.isArray(value) ? value.map(read) : read(value)];
  });
  return Object.fromEntries(entries);
}
