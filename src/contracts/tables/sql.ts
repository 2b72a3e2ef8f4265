// Reads names out of SQL of any dialect. A parser for one dialect would refuse the others, and strings with holes.
import type { Spot } from '../contract.ts';
import type { Reference, Step } from './facts.ts';

interface Token {
  /** In lower case, and without quotes. */
  text: string;
  isName: boolean;
  offset: number;
}

type SpotAt = (offset: number) => Spot;

const TOKEN =
  /--.*|\/\*[^]*?\*\/|'(?:[^'\\]|\\[^])*'|\$\{\w*\}\w*|%\(\w+\)s|[:@$%]\w+|\d\w*|"([^"\n]+)"|`([^`\n]+)`|\[([a-z_][\w ]*)\]|([a-z_]\w*)|[(),;.]/gi;
const words = (list: string) => new Set(list.split(' '));
const KEYWORDS = words(
  'select from where and or not null is in as on join inner left right outer full cross group order by having limit offset insert into values update set delete distinct union all case when then else end like between exists asc desc with returning using conflict do nothing true false',
);
const CONSTRAINTS = words('constraint primary foreign unique check index fulltext spatial exclude like partition');
const NOISE = words('if not exists only column');

function statementsOf(sql: string): Token[][] {
  const statements: Token[][] = [[]];
  for (const { 0: whole, 1: quoted, 2: ticked, 3: bracketed, 4: plain, index } of sql.matchAll(TOKEN)) {
    const name = quoted ?? ticked ?? bracketed ?? plain;
    const tokens = statements.at(-1) ?? [];
    // SQL Server needs no semicolon.
    const starts =
      /^(create|alter)$/i.test(plain ?? '') && /^\s+table\b/i.test(sql.slice(index + whole.length, index + 20));
    const token = {
      text: (name ?? whole).toLowerCase(),
      isName: name !== undefined && !name.includes('${'),
      offset: index,
    };
    if (whole === ';' || starts) statements.push(starts ? [token] : []);
    else if (!/^(--|\/\*)/.test(whole)) tokens.push(token);
  }
  return statements;
}

/** The parts between the commas that no inner parenthesis holds, up to the one that closes. */
function partsOf(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += token.text === '(' ? 1 : token.text === ')' ? -1 : 0;
    if (depth < 0) break;
    if (depth === 0 && token.text === ',') parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** The name that these tokens start with, without its schema, and what follows it. */
function nameAt(tokens: readonly Token[]): [Token | undefined, Token[]] {
  let at = tokens.findIndex(({ text }) => !NOISE.has(text));
  while (tokens[at + 1]?.text === '.') at += 2;
  return [tokens[at]?.isName ? tokens[at] : undefined, tokens.slice(at + 1)];
}

/** MySQL writes an index as `KEY name (column)`, and a column may be called `key` too. */
const isConstraint = ([first, second, third, fourth]: readonly Token[]) =>
  CONSTRAINTS.has(first?.text ?? '') ||
  (first?.text === 'key' && (second?.text === '(' || (third?.text === '(' && fourth?.isName === true)));

function alterations(table: string, [verb, ...rest]: Token[], spotAt: SpotAt): Step[] {
  const [name, after] = nameAt(rest[0]?.text === '(' ? rest.slice(1) : rest);
  if (!name || (rest[0]?.text !== 'column' && isConstraint(rest))) return [];
  const step = { table, column: name.text, ...spotAt(name.offset) };
  if (verb?.text === 'add' || verb?.text === 'drop') return [{ ...step, does: verb.text }];
  if (verb?.text === 'change') return [{ ...step, does: 'rename', to: after[0]?.text }];
  if (verb?.text !== 'rename') return [];
  if (/^(to|as)$/.test(name.text)) return [{ ...step, column: undefined, does: 'rename', to: nameAt(after)[0]?.text }];
  return [{ ...step, does: 'rename', to: after[1]?.text }];
}

function stepsOf(tokens: Token[], spotAt: SpotAt): Step[] {
  const at = tokens.slice(0, 4).findIndex(({ text }) => text === 'table');
  const [name, rest] = nameAt(tokens.slice(at + 1));
  if (at < 1 || !name || tokens[1]?.text.startsWith('temp')) return [];
  const step = { table: name.text, ...spotAt(name.offset) };
  switch (tokens[0]?.text) {
    case 'drop':
      return [{ ...step, does: 'drop' }];
    case 'rename':
      return [{ ...step, does: 'rename', to: nameAt(rest.slice(1))[0]?.text }];
    case 'alter':
      return partsOf(rest).flatMap((part) => alterations(step.table, part, spotAt));
    case 'create': {
      const columns = (rest[0]?.text === '(' ? partsOf(rest.slice(1)) : []).flatMap((part) =>
        part[0]?.isName && !isConstraint(part) ? part[0] : [],
      );
      return [
        { ...step, does: 'add' },
        ...columns.map(({ text, offset }): Step => ({ ...step, does: 'add', column: text, ...spotAt(offset) })),
      ];
    }
    default:
      return [];
  }
}

function referencesOf(tokens: Token[], spotAt: SpotAt): Reference[] {
  if (!/^(select|insert|update|delete|with|replace|merge)$/.test(tokens[0]?.text ?? '')) return [];
  const isWord = (token: Token | undefined): token is Token => token?.isName === true && !KEYWORDS.has(token.text);
  const [tables, aliases, taken] = [[] as Token[], new Map<string, string>(), new Set<Token | undefined>()];
  tokens.forEach(({ text }, at) => {
    if (text === 'as') taken.add(tokens[at + 1]);
    if (!/^(from|join|into|update)$/.test(text)) return;
    for (let rest = tokens.slice(at + 1, at + 60); ;) {
      const [table, after] = nameAt(rest);
      if (!isWord(table)) return;
      const next = after[0]?.text === 'as' ? after.slice(1) : after;
      const alias = isWord(next[0]) ? next.shift() : undefined;
      tables.push(table);
      taken.add(table).add(alias);
      aliases.set(table.text, table.text).set((alias ?? table).text, table.text);
      if (text !== 'from' || next[0]?.text !== ',') return;
      rest = next.slice(1);
    }
  });
  const columns = tokens.flatMap((token, at) => {
    if (!isWord(token) || taken.has(token) || /^[.(]$/.test(tokens[at + 1]?.text ?? '')) return [];
    // A bare column belongs to the one table that has it, or the database would refuse the query.
    const owners =
      tokens[at - 1]?.text === '.' ? [aliases.get(tokens[at - 2]?.text ?? '') ?? []].flat() : new Set(aliases.values());
    return [...owners].map((table) => ({ table, column: token.text, ...spotAt(token.offset) }));
  });
  return [...tables.map(({ text, offset }) => ({ table: text, ...spotAt(offset) })), ...columns];
}

export function readSql(sql: string, spotAt: SpotAt): { steps: Step[]; references: Reference[] } {
  const statements = statementsOf(sql);
  return {
    steps: statements.flatMap((tokens) => stepsOf(tokens, spotAt)),
    references: statements.flatMap((tokens) => referencesOf(tokens, spotAt)),
  };
}
