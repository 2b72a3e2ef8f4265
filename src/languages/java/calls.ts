import type { CallRules } from '../call-rules.ts';
import { folderOf } from '../folders.ts';

/** A package spans source sets: `src/main/java/shop` and `src/test/java/shop` are one. */
const packageOf = (path: string) =>
  folderOf(path).replace(/^.*\bsrc\/\w+\/(?:java|kotlin|scala)(?:\/|$)|^(?:.*?\/)??(?:src|tests?)(?:\/|$)/, '');

export const calls: CallRules = {
  lambdasImplement: true,
  seesUnexported: (user, home) => !home.endsWith('.java') || packageOf(user) === packageOf(home),
};
