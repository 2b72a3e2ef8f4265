import { MODULE } from '../../model/graph.ts';
import { type Break, CHANGE_KINDS, type Changed, type GraphAnswer, type RankedFile } from '../../model/impact.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { inlineCode, prose } from './escape.ts';

type Fields = Omit<GraphAnswer, 'repo' | 'commit' | 'answer'>;

/** Items a list shows, so that the whole is read in half a minute. The fields hold the rest. */
const SHOWN = 5;
const SHOWN_INLINE = 3;
/** A companion less likely than this is left to the fields. */
const WORTH_A_LINE = 0.2;

const counted = (count: number, noun: string) => `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

function bullets<Item>(items: readonly Item[], line: (item: Item) => string, most = SHOWN): string {
  // "And 1 more" would take the room of the item itself.
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  const rest = items.length > shown.length ? [`and ${(items.length - shown.length).toLocaleString('en-US')} more`] : [];
  return [...shown.map(line), ...rest].map((text) => `- ${text}`).join('\n');
}

function inline<Item>(items: readonly Item[], text: (item: Item) => string): string {
  const rest = items.length - SHOWN_INLINE;
  return (
    items.slice(0, SHOWN_INLINE).map(text).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en-US')} more` : '')
  );
}

const section = (heading: string, body: string) => `${heading}\n\n${body}`.trim();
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
    comment: 'comments or layout',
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
  const told = changed
    .filter(({ path, symbol }) => symbol === MODULE || !whole.has(path))
    .sort((a, b) => rank(a) - rank(b));
  const paths = [...new Set(changed.map(({ path }) => path))];
  const place = paths.length > 1 ? counted(paths.length, 'file') : inlineCode(paths[0] ?? '');
  const placed =
    paths.length === 1
      ? told.some(({ symbol }) => symbol === MODULE)
      : told.length <= SHOWN_INLINE && told.every(({ symbol }) => symbol === MODULE);
  return `**Changed:** ${inline(told, changeOf)}${placed ? '' : `${paths.length > 1 ? ',' : ''} in ${place}`}.`;
}

const siteOf = ({ file, symbol, line, why, confidence }: Break) =>
  `${inlineCode(`${file}:${line}`)} ${symbol === MODULE ? '' : `${inlineCode(symbol)} `}${prose(why)}` +
  { exact: '', typed: '', dispatch: ' (through a base type)', guessed: ' (guessed by name)' }[confidence];

function breaksSection({ breaks, reached }: Fields): string {
  const misfits = breaks.filter(({ misfit }) => misfit);
  const files = (some: readonly Break[]) => counted(new Set(some.map(({ file }) => file)).size, 'file');
  const upstream =
    reached.production + reached.tests > 0
      ? ` Upstream on any path: ${counted(reached.production, 'production symbol')} and ${reached.tests.toLocaleString('en-US')} in tests.`
      : '';
  if (breaks.length === 0) return `**What breaks:** no direct use found.${upstream}`;
  if (misfits.length === 0) {
    return section(
      `**What can break:** ${counted(breaks.length, 'direct use')} in ${files(breaks)}.${upstream}`,
      bullets(breaks, siteOf),
    );
  }
  const others =
    breaks.length > misfits.length ? ` ${counted(breaks.length - misfits.length, 'other use')} can break.` : '';
  const heading = `**What breaks:** ${counted(misfits.length, 'use')} in ${files(misfits)} no longer ${misfits.length === 1 ? 'fits' : 'fit'}.${others}`;
  return section(heading, bullets(misfits, siteOf));
}

function testsSection({ tests, runAll, untested }: Fields): string[] {
  const bare =
    untested.length > 0 ? [`**No test reaches** ${inline(untested, (id) => inlineCode(splitSymbolId(id).name))}.`] : [];
  if (runAll) return [`**Tests:** run all ${counted(tests.length, 'file')}, since no selection is safe.`, ...bare];
  if (tests.length === 0) return bare.length > 0 ? bare : ['**Tests:** none to run.'];
  const heading = `**Tests:** ${counted(tests.length, 'file')} to run${tests.length > 1 ? ', likeliest to fail first' : ''}.`;
  const line = ({ path, names, reasons }: Fields['tests'][number]) => {
    const said = reasons.map((reason) =>
      reason.startsWith(`${path} → `) ? `reaches ${reason.slice(path.length + 3)}` : reason,
    );
    return inlineCode(path) + (names.length > 0 ? ` (${counted(names.length, 'test')})` : '') + because(said);
  };
  return [section(heading, bullets(tests, line, SHOWN_INLINE)), ...bare];
}

function filesSection({ files, companions }: Fields): string[] {
  const shown = [
    ...files.slice(0, SHOWN_INLINE),
    ...companions.slice(0, 2).filter(({ probability }) => probability >= WORTH_A_LINE),
  ];
  const line = ({ path, probability, reasons }: RankedFile) =>
    `${inlineCode(path)} (${Math.max(1, Math.round(100 * probability))}%)${because(reasons)}`;
  return shown.length > 0 ? [section('**May need an edit too:**', bullets(shown, line))] : [];
}

function reviewersSection({ reviewers }: Fields): string[] {
  const line = ({ name, reasons }: Fields['reviewers'][number]) => prose(name) + because(reasons);
  return reviewers.length > 0 ? [section('**Reviewers:**', bullets(reviewers.slice(0, SHOWN_INLINE), line))] : [];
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
            bullets(warnings, ({ message }) => prose(message)),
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
    section(`**Risk: ${risk.level}.**${pointer}`, bullets(reasons, prose, SHOWN_INLINE)),
    changedLine(answer),
    breaksSection(answer),
    ...testsSection(answer),
    ...filesSection(answer),
    ...reviewersSection(answer),
    ...limits,
  ].join('\n\n');
}
