import { CommanderError } from 'commander';
import { redactUrls } from '../git/redact.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import { note } from './print/terminal.ts';

export const EXIT = { done: 0, riskTooHigh: 1, badInput: 2, failed: 3 } as const;

/** Tells the user of an error, and gives the status to exit with. */
export function exitStatusOf(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (!(error instanceof AftershockError)) {
    note(`error: ${redactUrls(error instanceof Error && error.stack ? error.stack : messageOf(error))}`);
    return EXIT.failed;
  }
  note(`error: ${redactUrls(error.message)}`);
  if (error.suggestions.length > 0) note(['Did you mean:', ...error.suggestions].join('\n  '));
  return error.status < 500 ? EXIT.badInput : EXIT.failed;
}
