// Apart from the schemas, so that reading a change does not load zod.
export const CHANGE_KINDS = ['removed', 'renamed', 'signature', 'body', 'added', 'comment', 'unknown'] as const;
