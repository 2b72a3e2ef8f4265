import type { z } from 'zod';
import { AftershockError } from '../model/errors.ts';
import type { Tool } from './tool.ts';

function faultOf(issue: z.core.$ZodIssue, tool: Tool): string {
  if (issue.code === 'unrecognized_keys') {
    const unknown = issue.keys.slice(0, 5).map((key) => JSON.stringify(key.slice(0, 80)));
    return `it has no field ${unknown.join(', ')} (its fields are ${Object.keys(tool.input.shape).join(', ')})`;
  }
  const field = issue.path.join('.') || 'the input';
  return issue.code === 'invalid_type' && issue.input === undefined
    ? `${field} is missing`
    : `${field}: ${issue.message}`;
}

/** The input with its defaults, or `invalid_request` naming each field at fault. */
export function validInput(tool: Tool, input: unknown): Record<string, unknown> {
  const parsed = tool.input.safeParse(input ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 5).map((issue) => faultOf(issue, tool));
  throw new AftershockError('invalid_request', `Bad input for ${tool.name}: ${faults.join('; ')}.`);
}
