import type { TestRole } from '../model/graph.ts';

const SOURCE: Record<string, string> = {
  py: 'python',
  js: 'javascript',
  ts: 'typescript',
  tsx: 'typescript',
  go: 'go',
};

/** The language of a source file, with a parser or not. Nothing for other files. */
export const languageOf = (path: string): string | undefined => SOURCE[path.slice(path.lastIndexOf('.') + 1)];

/** Names the way a file is parsed; nothing if it cannot be. Facts depend on this and the text alone. */
export const dialectOf = (path: string): string | undefined => languageOf(path);

export const testRoleOf = (path: string): TestRole | undefined =>
  /(^|\/)test_[^/]*\.py$|\.(test|spec)\.\w+$|_test\.go$/.test(path) ? 'test' : undefined;

/** Whether the resolver may ask for this file's text. */
export const isResolverConfig = (path: string): boolean =>
  /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|go\.mod)$/.test(path);
