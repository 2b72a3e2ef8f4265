import { perSource } from '../model/derived.ts';
import { MODULE } from '../model/graph.ts';
import { topic } from '../model/topics.ts';
import { conventionsOf } from './paths.ts';
import { LANGUAGES } from './registry.ts';
import type { SignKind, SignRule } from './sign-rule.ts';
import { stringsIn } from './strings.ts';
import type { SourceFile, TopicReader } from './topic-reader.ts';

/** A place where code is run, or runs other code, in a way that is no use in the graph. */
export interface Sign {
  kind: SignKind;
  key?: string;
  /** The name of the symbol that it belongs to. */
  symbol: string;
  line: number;
  endLine: number;
  /** Of a `step` or a `variant`, its strings. Of an `example`, its text. Of a `launch` or `attaches`, the code that names its object. */
  texts?: string[];
}

export const SIGNS = topic<Sign[]>('signs');

/** A literal or a variable that an interpreter gets as its first argument. */
const PROGRAM =
  /^(?:[\w.]*fork\(|[\w.]+\(\s*\[?\s*(?:sys\.executable|process\.execPath|["'](?:node|python3?|ruby|php)["'])\s*,\s*\[?)\s*(?:["']-m["'],\s*)?(?:str\(|new URL\(|[\w.]*(?:join|resolve)\((?:[\w.]+,\s*)?)?(["'][\w./][\w./-]*["']|\w+)\s*[,\])]/;

const ON_SELF = /^(?:\w+\(\s*self\s*[,)]|self\.__dict__)/;

const BY_PATH = [
  ...new Set(LANGUAGES.flatMap(({ conventions }) => conventions?.signs?.filter(({ path }) => path) ?? [])),
];

function rulesFor(file: Pick<SourceFile, 'path' | 'text' | 'language'>): SignRule[] {
  const own = conventionsOf(file).signs?.filter(({ path }) => !path) ?? [];
  const rules = [...own, ...BY_PATH.filter(({ path }) => path?.test(file.path))];
  return rules.filter(({ hint }) => hint?.test(file.text) ?? true);
}

const matchesOf = ({ pattern, except }: SignRule, text: string) =>
  pattern ? [...text.matchAll(pattern)].filter(([found]) => !except?.test(found)) : [];

/** The runnable examples of a text that need not be in the index. */
export const examplesIn = (file: Pick<SourceFile, 'path' | 'text' | 'language'>): { key?: string; text: string }[] =>
  rulesFor(file).flatMap((rule) =>
    rule.kind === 'example' ? matchesOf(rule, file.text).map(([text]) => ({ key: rule.key, text })) : [],
  );

function signsBy(rule: SignRule, file: SourceFile): Sign[] {
  const { kind, key, query, pattern, except } = rule;
  const { syntax, text } = file;
  const sign = (start: number, end: number, symbol = MODULE): Sign => ({
    kind,
    ...(key !== undefined && { key }),
    symbol,
    line: file.lineAt(start),
    endLine: file.lineAt(Math.max(start, end - 1)),
  });
  if (pattern)
    return matchesOf(rule, text).map(({ 0: found, index }) => ({
      ...sign(index, index + found.length),
      texts: [found],
    }));
  if (query === undefined) return [sign(0, text.length)];
  return (syntax?.matches(query) ?? []).flatMap((match) => {
    const node = match.get('it');
    if (!syntax || !node || except?.test(syntax.textOf(node))) return [];
    const found = sign(node.start, node.end, syntax.symbolAt(node));
    if (kind === 'launch') return { ...found, texts: PROGRAM.exec(syntax.textOf(node))?.slice(1) };
    if (kind === 'attaches') return { ...found, texts: syntax.textOf(node).split(/[.[: ]/, 1) };
    if (kind === 'lookup' && ON_SELF.test(syntax.textOf(node))) return { ...found, key: 'self' };
    if (kind !== 'step' && kind !== 'variant') return found;
    return { ...found, texts: stringsIn(syntax, match.get('text') ?? node).map((string) => string.text) };
  });
}

const signsOf = perSource((file: SourceFile) => rulesFor(file).flatMap((rule) => signsBy(rule, file)));

export const signReader: TopicReader<Sign[]> = {
  topic: SIGNS,
  read: (file) => (file.status === 'vendored' ? undefined : signsOf(file)),
};

/** Whether a file may find symbols by names that it holds in strings. */
export const looksUp = (file: SourceFile): boolean => signsOf(file).some(({ kind }) => kind === 'lookup');
