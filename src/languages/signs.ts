import { topic } from '../model/topics.ts';
import { conventionsOf } from './paths.ts';
import type { TopicReader } from './topic-reader.ts';

/** `launch`: starts a process or drives a browser. */
const KINDS = ['launch'] as const;

/** A place where code runs other code in a way that is no use in the graph. */
export interface Sign {
  kind: (typeof KINDS)[number];
  line: number;
}

export const SIGNS = topic<Sign[]>('signs');

/** Tests start these to set the scene, and they run none of the repository's code. */
const TOOL = /^[^(]*\(\s*\[?\s*["'`](?:git|hg|svn|openssl|tar|cp|rm|ls|ln|mkdir|chmod|which|echo|cat|sleep|uname)\b/;

export const signReader: TopicReader<Sign[]> = {
  topic: SIGNS,
  read(file) {
    const { syntax, text } = file;
    if (!syntax) return undefined;
    const rules = conventionsOf(file).signs?.filter(({ hint }) => hint.test(text)) ?? [];
    return rules
      .flatMap(({ query }) => syntax.matches(query))
      .flatMap((match) =>
        KINDS.flatMap((kind) => {
          const node = match.get(kind);
          return node && !TOOL.test(syntax.textOf(node)) ? { kind, line: file.lineAt(node.start) } : [];
        }),
      );
  },
};
