const MENDS = /\b(fix(e[sd]|ing)?|bug(fix)?|hotfix|regression|revert|crash|broken|incorrect(ly)?|prevent|restore)\b/i;
const NO_FAULT =
  /\b(typos?|docs?|documentation|docstrings?|lint(er|ing)?|format(ting)?|style|spelling|comments?|readme|tests?|ci|typing|mypy|warnings?)\b/i;

/** Whether a commit's title says that it mends a fault of the product. */
export const isFixTitle = (title: string): boolean => MENDS.test(title) && !NO_FAULT.test(title);
