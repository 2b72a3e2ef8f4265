/** The `skip` option of a suite that lacks something: the reason, or in CI an error, since nothing may be skipped there. */
export function skipBecause(reason) {
  if (reason && process.env.CI) throw new Error(`This suite cannot be skipped in CI: ${reason}`);
  return reason || false;
}
