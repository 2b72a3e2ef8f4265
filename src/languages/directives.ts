const DIRECTIVE =
  /^#!\/.*|^[ \t]*\/\/(?:go:| \+build|\/ <reference).*|(?:@(?:vitest|jest)-environment|@jsx|frozen_string_literal).*/gm;

/** The comments that a compiler or a runner obeys, so that editing one is a change of code. */
export const directivesIn = (text: string): string => text.match(DIRECTIVE)?.join('\n') ?? '';
