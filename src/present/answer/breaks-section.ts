import { languageOf } from '../../languages/paths.ts';
import { MODULE } from '../../model/graph.ts';
import type { Break, Downstream, GraphAnswer } from '../../model/impact.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { inlineCode, prose, proseNaming } from '../escape.ts';
import { bullets, counted, figure, inline, section } from '../wording.ts';
import { sortBreaks } from './triage.ts';

const [SHOWN, SHOWN_FEW] = [5, 3];
const DOUBT = { exact: '', typed: '', dispatch: ' (through a base type)', guessed: ' (guessed by name)' };

const filesIn = (breaks: readonly Break[]) => [...new Set(breaks.map(({ file }) => file))];
const extentOf = (breaks: readonly Break[], noun: string) =>
  `${counted(breaks.length, noun)} in ${counted(filesIn(breaks).length, 'file')}`;
const nameOf = ({ uses }: Break) => splitSymbolId(uses).name;

/** The parameters and new names in a reason, which may be plain words. */
const namesIn = (why: string) =>
  /(?<=required |is now ).*|(?<=passes )\S+(?=, which| twice)/.exec(why)?.[0].split(', ') ?? [];

function siteLine(site: Break): string {
  const { file, symbol, line, why, confidence, textual } = site;
  const user = symbol === MODULE ? '' : `${inlineCode(symbol)} `;
  return `${inlineCode(`${file}:${line}`)} ${user}${proseNaming([nameOf(site), ...namesIn(why)], why)}${textual ? '' : DOUBT[confidence]}`;
}

/** Many uses are told a file a line: who uses, and what. */
function fileLine([file, sites]: [string, Break[]]): string {
  const [first] = sites;
  if (first && sites.length === 1) return siteLine(first);
  if (first && nameOf(first) === MODULE) return `${siteLine(first)} (and ${figure(sites.length - 1)} more there)`;
  const users = [...new Set(sites.map(({ symbol }) => symbol))].filter((symbol) => symbol !== MODULE);
  const used = inline([...new Set(sites.map(nameOf))], inlineCode, 2);
  return `${inlineCode(file)}: ${counted(sites.length, 'use')} of ${used}${users.length > 0 ? `, in ${inline(users, inlineCode, 2)}` : ''}`;
}

const placesOf = (sites: Break[], most: number) =>
  sites.length > most + 1
    ? bullets([...Map.groupBy(sites, ({ file }) => file)], fileLine, most, 'files')
    : bullets(sites, siteLine, most);

function downstreamLine({ repo, breaks, tests, reviewers: [reviewer] }: Downstream): string {
  const broken = breaks.filter(({ misfit }) => misfit);
  const places = inline(broken, ({ file, line }) => inlineCode(`${file}:${line}`), 2);
  const effect = broken.length > 0 ? `breaks at ${places}` : `has ${counted(breaks.length, 'use')} of what changed`;
  const run = tests.length > 0 ? `; ${counted(tests.length, 'test file')} to run` : '';
  return `${inlineCode(repo)} ${effect}${run}${reviewer ? `; ask ${prose(reviewer.name)}` : ''}`;
}

type Fields = Pick<GraphAnswer, 'breaks' | 'reached' | 'changed' | 'downstream' | 'editJudged'>;

/** What needs an edit. */
export function brokenSections(answer: Fields): string[] {
  const { willBreak, sameName } = sortBreaks(answer);
  const fit = willBreak.length === 1 ? 'fits' : 'fit';
  const broken = `**Will break:** ${extentOf(willBreak, 'use')} no longer ${fit}.`;
  const doubtful = `**May break:** a name that goes is still at ${extentOf(sameName, 'place')}, which could not be resolved.`;
  const others = answer.downstream;
  return [
    ...(willBreak.length > 0 ? [section(broken, bullets(willBreak, siteLine, SHOWN))] : []),
    ...(others.length > 0 ? [section('**Other repositories:**', bullets(others, downstreamLine, SHOWN_FEW))] : []),
    ...(sameName.length > 0 ? [section(doubtful, placesOf(sameName, SHOWN_FEW))] : []),
  ];
}

/** What uses the changed code and still fits: one line for an edit, and a list for one who only named the code. */
export function usesSection(answer: Fields): string[] {
  const { breaks, reached, changed, editJudged } = answer;
  const { uses } = sortBreaks(answer);
  if (changed.every(({ kind }) => kind === 'comment')) return ['**What breaks:** nothing, since no code changes.'];
  if (editJudged !== false)
    return uses.length > 0
      ? [`**Uses what changed:** ${counted(uses.length, 'place')}, in ${inline(filesIn(uses), inlineCode, 2)}.`]
      : [];
  const upstream =
    reached.production + reached.tests > 0
      ? ` Upstream on any path: ${counted(reached.production, 'production symbol')} and ${figure(reached.tests)} in tests.`
      : '';
  const shown = uses.length > 0 ? uses : breaks;
  if (shown.length > 0)
    return [section(`**What can break:** ${extentOf(shown, 'direct use')}.${upstream}`, placesOf(shown, SHOWN))];
  return changed.some(({ path }) => languageOf(path)) ? [`**What breaks:** no direct use found.${upstream}`] : [];
}
