/**
 * Whether this is a fault of Aftershock's own that one odd file has set off. That file is then counted and named as
 * failed, and the others are indexed. A full disk or a missing grammar is no such fault, and ends the run.
 */
export function isOwnFault(error: unknown, path: string): boolean {
  if (!(error instanceof TypeError || error instanceof RangeError)) return false;
  reportFault(path, error.stack);
  return true;
}

export function reportFault(path: string, cause: string | undefined): void {
  process.emitWarning(`${JSON.stringify(path)} could not be analysed. Please report this. ${cause}`);
}
