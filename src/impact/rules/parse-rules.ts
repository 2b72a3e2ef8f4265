import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { RULES_FILE } from '../../model/rules-file.ts';
import { TeamRules } from '../../model/team-rules.ts';

export const NO_RULES = TeamRules.parse({});

/** The rules in a text, or what is wrong with it. */
export function rulesIn(text: string): TeamRules | string {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    return `${RULES_FILE} is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`;
  }
  const { data, error: misfit } = TeamRules.safeParse(json ?? {});
  const [issue] = misfit?.issues ?? [];
  return data ?? `${RULES_FILE} cannot be used (at ${issue?.path.join('.') || 'its top level'}: ${issue?.message})`;
}
