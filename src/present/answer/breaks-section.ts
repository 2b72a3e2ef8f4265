import { MODULE } from '../../model/graph.ts';
import type { Break, GraphAnswer } from '../../model/impact.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { languageOf } from '../../languages/paths.ts';
import { inlineCode, proseNaming } from '../escape.ts';
import { bullets, counted, figure, inline, section } from '../wording.ts';

const SHOWN = 5;
const DOUBT = { exact: '', typed: '', dispatch: ' (through a base type)', guessed: ' (guessed by name)' };

const filesOf = (breaks: readonly Break[]) => counted(new Set(breaks.map(({ file }) => file)).size, 'file');
const nameOf = ({ uses }: Break) => splitSymbolId(uses).name;

/** The parameters and new names in a reason, which may be plain words. */
const namesIn = (why: string) =>
  /(?<=required |is now ).*|(?<=passes )\S+(?=, which| twice)/.exec(why)?.[0].split(', ') ?? [];

function siteLine(site: Break): string {
  const { file, symbol, line, why, confidence } = site;
  const user = symbol === MODULE ? '' : `${inlineCode(symbol)} `;
  return `${inlineCode(`${file}:${line}`)} ${user}${proseNaming([nameOf(site), ...namesIn(why)], why)}${DOUBT[confidence]}`;
}

/** Many uses are told a file a line: who uses, and what. */
function fileLine([file, sites]: [string, Break[]]): string {
  const [first] = sites;
  if (first && sites.length === 1) return siteLine(first);
  const users = [...new Set(sites.map(({ symbol }) => symbol))].filter((symbol) => symbol !== MODULE);
  const used = inline([...new Set(sites.map(nameOf))], inlineCode, 2);
  return `${inlineCode(file)}: ${counted(sites.length, 'use')} of ${used}${users.length > 0 ? `, in ${inline(users, inlineCode, 2)}` : ''}`;
}

export function breaksSection({
  breaks,
  reached,
  changed,
}: Pick<GraphAnswer, 'breaks' | 'reached' | 'changed'>): string[] {
  const misfits = breaks.filter(({ misfit }) => misfit);
  const upstream =
    reached.production + reached.tests > 0
      ? ` Upstream on any path: ${counted(reached.production, 'production symbol')} and ${figure(reached.tests)} in tests.`
      : '';
  if (misfits.length > 0) {
    const others =
      breaks.length > misfits.length ? ` ${counted(breaks.length - misfits.length, 'other use')} can break.` : '';
    const heading = `**What breaks:** ${counted(misfits.length, 'use')} in ${filesOf(misfits)} no longer ${misfits.length === 1 ? 'fits' : 'fit'}.${others}`;
    return [section(heading, bullets(misfits, siteLine, SHOWN))];
  }
  if (breaks.length > 0) {
    const list =
      breaks.length > SHOWN + 1
        ? bullets([...Map.groupBy(breaks, ({ file }) => file)], fileLine, SHOWN, 'files')
        : bullets(breaks, siteLine, SHOWN);
    return [
      section(`**What can break:** ${counted(breaks.length, 'direct use')} in ${filesOf(breaks)}.${upstream}`, list),
    ];
  }
  if (changed.every(({ kind }) => kind === 'comment')) return ['**What breaks:** nothing, since no code changes.'];
  if (!changed.some(({ path }) => languageOf(path))) return [];
  const isExact = changed.every(({ kind }) => kind !== 'unknown');
  return [`**What breaks:** no direct use found${isExact ? ' outside the changed lines' : ''}.${upstream}`];
}
