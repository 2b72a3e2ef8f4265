import { type Project, stemOf } from './project.ts';

const DECLARATION =
  /^[ \t]*(?:(?:@\w+(?:\([^)\n]*\))?|\[[^\]\n]*\]|public|internal|final|open|sealed|static|partial|readonly|case) +)*(?:class|object|record) +([\p{L}_][\p{L}\d_]*)/gmu;

/** The classes by which a runner knows the tests of a file. One file may hold several, under other names than its own. */
export function classesIn(path: string, project: Project): string[] {
  const text = project.text(path);
  if (text === undefined) return [stemOf(path)];
  const found = [...text.matchAll(DECLARATION)];
  const indentOf = ([line]: RegExpExecArray) => line.length - line.trimStart().length;
  const outermost = found
    .filter((match) => indentOf(match) === Math.min(...found.map(indentOf)))
    .map(([, name]) => String(name));
  const isAbstract = /^(?:public )?(?:abstract class|interface|trait) /m.test(text);
  return outermost.length > 0 || isAbstract ? outermost : [stemOf(path)];
}

export const JVM = { files: /\.(?:java|kt|groovy|scala|feature)$/, readsTests: true };

/** Features are run by a class that nothing ties to them. */
export const featureAmong = (tests: readonly string[]): string | undefined =>
  tests.some((path) => path.endsWith('.feature')) ? 'it cannot be given a feature file' : undefined;
