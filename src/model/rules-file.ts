/** Apart from its schema in team-rules.ts, which a repository without the file need not load. */
export const RULES_FILE = 'aftershock.json';
