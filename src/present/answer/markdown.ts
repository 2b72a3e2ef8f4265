import { MODULE } from '../../model/graph.ts';
import { CHANGE_KINDS } from '../../model/change-kinds.ts';
import type { Changed, GraphAnswer, RankedFile } from '../../model/impact.ts';
import { ownerName, splitSymbolId } from '../../model/symbol-id.ts';
import { breaksSection } from './breaks-section.ts';
import { inlineCode, prose, proseNaming } from '../escape.ts';
import { bullets, counted, inline, section } from '../wording.ts';

type Fields = Omit<GraphAnswer, 'repo' | 'commit' | 'answer'>;

/** Items a list shows, so that the whole is read in half a minute. The fields hold the rest. */
const SHOWN = 5;
const SHOWN_FEW = 3;
/** A file less likely than this to need an edit is left to the fields. */
const WORTH_A_LINE = 0.15;

const because = ([reason]: readonly string[]) => (reason === undefined ? '' : `: ${prose(reason)}`);

function changeOf({ path, symbol, kind, to }: Changed): string {
  const target = splitSymbolId(to ?? '');
  const moved = target.name === symbol;
  const how = {
    removed: 'removed',
    renamed: moved ? `moved to ${inlineCode(target.path)}` : `renamed to ${inlineCode(target.name)}`,
    signature: 'signature',
    body: '',
    added: 'added',
    comment: 'no code changed',
    unknown: '',
  }[kind];
  return inlineCode(symbol === MODULE ? path : symbol) + (how && ` (${how})`);
}

function changedLine({ changed }: Fields): string {
  // Where a whole file is named, added or removed, the file says it all.
  const whole = new Set(
    changed.flatMap(({ path, symbol, kind }) =>
      symbol === MODULE && ['unknown', 'added', 'removed'].includes(kind) ? path : [],
    ),
  );
  const rank = ({ kind, symbol }: Changed) =>
    2 * (kind === 'comment' ? CHANGE_KINDS.length : CHANGE_KINDS.indexOf(kind)) + Number(symbol === MODULE);
  // So does a type for its members.
  const keyOf = ({ kind, path }: Changed, name?: string) => `${kind} ${path}#${name}`;
  const types = new Set(
    changed.flatMap((one) => (['added', 'removed', 'renamed'].includes(one.kind) ? keyOf(one, one.symbol) : [])),
  );
  const told = changed
    .filter((one) => !types.has(keyOf(one, ownerName(one.symbol))))
    .filter(({ path, symbol }) => symbol === MODULE || !whole.has(path))
    .sort((a, b) => rank(a) - rank(b));
  const paths = [...new Set(changed.map(({ path }) => path))];
  const place = paths.length > 1 ? counted(paths.length, 'file') : inlineCode(paths[0] ?? '');
  const placed =
    paths.length === 1
      ? told.some(({ symbol }) => symbol === MODULE)
      : told.length <= SHOWN_FEW && told.every(({ symbol }) => symbol === MODULE);
  return `**Changed:** ${inline(told, changeOf)}${placed ? '' : `${paths.length > 1 ? ',' : ''} in ${place}`}.`;
}

/** A chain's steps are names or paths, and a test's title may have spaces. A remark may follow the last. */
function chainOf(path: string, reason: string): string {
  const steps = reason.split(' → ');
  const names = /(?<=broken use of )\S+/.exec(reason) ?? [];
  if (steps.length === 1) return proseNaming(names, reason);
  const [, last = '', remark = ''] = /^(.*?)((?:, which | \().*)?$/s.exec(steps.pop() ?? '') ?? [];
  const chain = [...steps, last]
    .slice(steps[0] === path ? 1 : 0)
    .map((step) => (step === '…' ? step : inlineCode(step)));
  const said = remark === '' ? '' : `${remark.startsWith(',') ? '' : ' '}${proseNaming(names, remark)}`;
  return `${steps[0] === path ? 'reaches ' : ''}${chain.join(' → ')}${said}`;
}

function testsSection({ tests, runAll, untested }: Fields): string[] {
  const bare =
    untested.length > 0 ? [`**No test reaches** ${inline(untested, (id) => inlineCode(splitSymbolId(id).name))}.`] : [];
  if (runAll) return [`**Tests:** run all ${counted(tests.length, 'file')}, since no selection is safe.`, ...bare];
  if (tests.length === 0) return bare.length > 0 ? bare : ['**Tests:** none to run.'];
  const heading = `**Tests:** ${counted(tests.length, 'file')} to run${tests.length > 1 ? ', likeliest to fail first' : ''}.`;
  const line = ({ path, names, reasons: [reason] }: Fields['tests'][number]) =>
    inlineCode(path) +
    (names.length > 0 ? ` (${counted(names.length, 'test')})` : '') +
    (reason ? `: ${chainOf(path, reason)}` : '');
  return [section(heading, bullets(tests, line, SHOWN)), ...bare];
}

function filesSection({ files, companions, breaks, changed }: Fields): string[] {
  if (changed.every(({ kind }) => kind === 'comment')) return [];
  const told = new Set(breaks.flatMap(({ file, misfit }) => (misfit ? file : [])));
  const shown = [...files.filter(({ path }) => !told.has(path)).slice(0, SHOWN_FEW), ...companions.slice(0, 2)]
    .filter(({ probability }) => probability >= WORTH_A_LINE)
    .sort((a, b) => b.probability - a.probability);
  const line = ({ path, probability, reasons }: RankedFile) =>
    `${inlineCode(path)} (${Math.round(100 * probability)}%)${because(reasons)}`;
  return shown.length > 0 ? [section('**May need an edit too:**', bullets(shown, line, SHOWN))] : [];
}

function reviewersSection({ reviewers }: Fields): string[] {
  const line = ({ name, reasons }: Fields['reviewers'][number]) => prose(name) + because(reasons);
  return reviewers.length > 0
    ? [section('**Reviewers:**', bullets(reviewers.slice(0, SHOWN_FEW), line, SHOWN_FEW))]
    : [];
}

/** The answer as Markdown for a pull request. Repository text in it cannot mention, link, load or break out. */
export function renderAnswer(answer: Fields): string {
  const { changed, risk, warnings } = answer;
  const warned = new Set(warnings.map(({ message }) => message));
  const limits =
    warnings.length > 0
      ? [
          section(
            '**Warnings:**',
            bullets(warnings, ({ message }) => prose(message), SHOWN),
          ),
        ]
      : [];
  if (changed.length === 0)
    return ['No change was found, so nothing breaks and no test needs to run.', ...limits].join('\n\n');
  const reasons = risk.reasons.filter((reason) => !warned.has(reason));
  const pointer =
    reasons.length < risk.reasons.length && reasons.length === 0
      ? ' The graph cannot see all of this change; see the warnings.'
      : '';
  return [
    ...(answer.editJudged === false
      ? []
      : [section(`**Risk: ${risk.level}.**${pointer}`, bullets(reasons, prose, SHOWN_FEW))]),
    changedLine(answer),
    ...breaksSection(answer),
    ...testsSection(answer),
    ...filesSection(answer),
    ...reviewersSection(answer),
    ...limits,
  ].join('\n\n');
}
