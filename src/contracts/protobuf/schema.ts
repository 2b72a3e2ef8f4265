import type { SourceFile } from '../../languages/topic-reader.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { Declaration, ProtobufFacts } from './facts.ts';

const IGNORED = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const BLOCK = /^(message|enum|service|oneof)\s+(\w+)$/;
const RPC = /^rpc\s+(\w+)\s*\(\s*(?:stream\s+)?([\w.]+)\s*\)\s*returns\s*\(\s*(?:stream\s+)?([\w.]+)/;
const FIELD = /^(?!option\b)(?:[^=]*?([\w.]+)\s*>?\s+)?(\w+)\s*=\s*-?\d/;

/** The declarations of a `.proto` file. Every statement ends in `;`, `{` or `}`. */
export function readSchema(file: SourceFile): ProtobufFacts {
  const code = file.text.replace(IGNORED, (skipped) => skipped.replace(/[^\n]/g, ' '));
  const declarations: Declaration[] = [];
  /** The name that each open brace gives to what it holds. Nothing for the body of an option or an `extend`. */
  const open: (string | undefined)[] = [''];
  for (const { 0: whole, index } of code.matchAll(/[^;{}]*(?:[;{}]|$)/g)) {
    const statement = whole.slice(0, -1).trim();
    const [outer, line] = [open.at(-1), file.lineAt(index + Math.max(0, whole.search(/\S/)))];
    const [[, keyword, name] = [], rpc, field] = [
      BLOCK.exec(statement) ?? undefined,
      RPC.exec(statement),
      FIELD.exec(statement.slice(0, 300)),
    ];
    const add = (what: Declaration['what'], word: string | undefined, types?: string[]) => {
      if (outer !== undefined) declarations.push({ what, name: outer + word, line, types: types?.map(lastWord) });
    };
    if (keyword && keyword !== 'oneof') add(keyword === 'service' ? 'service' : 'message', name);
    else if (rpc) add('rpc', rpc[1], rpc.slice(2));
    else if (field && outer) add(field[1] ? 'field' : 'value', field[2], field[1] ? [field[1]] : undefined);
    if (whole.endsWith('{'))
      open.push(keyword === 'oneof' ? outer : keyword && outer !== undefined ? `${outer}${name}.` : undefined);
    else if (whole.endsWith('}') && open.length > 1) open.pop();
  }
  return { package: /^\s*package\s+([\w.]+)/m.exec(code)?.[1], declarations };
}
