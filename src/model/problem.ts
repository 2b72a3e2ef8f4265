import { z } from 'zod';
import { AftershockError } from './errors.ts';
import { withoutSecrets } from './secrets.ts';
import type { Settings } from './settings.ts';

/** An error as other programs get it (RFC 9457). */
export const Problem = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable. docs/errors.md lists the codes; more may be added.'),
  detail: z.string().describe('The cause, and how to mend it.'),
  suggestions: z.array(z.string()).optional().describe('Near matches for an unknown or ambiguous name.'),
});

export type Problem = z.infer<typeof Problem>;

/** A detail may quote the input, which can be megabytes long. */
const DETAIL_CHARACTERS = 2000;

/** The message of an unexpected error can hold anything, so it goes to the log and never to the caller. */
export function problemOf(error: unknown, settings: Settings): Problem {
  const { code, status, message, suggestions } =
    error instanceof AftershockError
      ? error
      : new AftershockError('internal', "Aftershock failed unexpectedly. The service's log has the cause.");
  const detail = withoutSecrets(message, settings);
  return {
    title: code.charAt(0).toUpperCase() + code.slice(1).replaceAll('_', ' '),
    status,
    code,
    detail: detail.length > DETAIL_CHARACTERS ? `${detail.slice(0, DETAIL_CHARACTERS)}…` : detail,
    ...(suggestions.length > 0 && { suggestions }),
  };
}
