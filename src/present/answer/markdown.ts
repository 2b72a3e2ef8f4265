import { MODULE } from '../../model/graph.ts';
import { CHANGE_KINDS } from '../../model/change-kinds.ts';
import type { Bump, Changed, GraphAnswer, RankedFile, RiskSignal } from '../../model/impact.ts';
import { ownerName, splitSymbolId } from '../../model/symbol-id.ts';
import { inlineCode, prose, proseNaming } from '../escape.ts';
import { bullets, counted, inline, section } from '../wording.ts';
import { brokenSections, usesSection } from './breaks-section.ts';
import { recordingNote } from './recording-note.ts';
import { likelyFiles } from './triage.ts';

type Fields = Omit<GraphAnswer, 'repo' | 'commit' | 'answer'>;

/** Items a list shows, so that the whole is read in half a minute. The fields hold the rest. */
const SHOWN = 5;
const SHOWN_FEW = 3;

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
  return `**Changed:** ${inline([...new Set(told.map(changeOf))], String)}${placed ? '' : `${paths.length > 1 ? ',' : ''} in ${place}`}.`;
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

function testsSection({ tests, runAll, untested, recording, editJudged, risk }: Fields): string[] {
  const isTold = editJudged !== false && risk.signals?.some(({ kind }) => kind === 'untested');
  const names = inline(untested, (id) => inlineCode(splitSymbolId(id).name));
  const bare = untested.length > 0 && !isTold ? ` No test is known to run ${names}.` : '';
  if (runAll) return [`**Tests:** run all ${counted(tests.length, 'file')}, since no selection is safe.${bare}`];
  const evidence = recording ? ` ${recordingNote(recording)}` : '';
  if (tests.length === 0) return [`**Tests:** none to run.${evidence}${bare}`];
  const heading = `**Tests:** ${counted(tests.length, 'file')} to run${tests.length > 1 ? ', likeliest to fail first' : ''}.${evidence}${bare}`;
  const line = ({ path, names, reasons: [reason] }: Fields['tests'][number]) =>
    inlineCode(path) +
    (names.length > 0 ? ` (${counted(names.length, 'test')})` : '') +
    (reason ? `: ${chainOf(path, reason)}` : '');
  return [section(heading, bullets(tests, line, editJudged === false ? SHOWN : SHOWN_FEW))];
}

/** A section, if there is anything to list. */
const listed = <Item>(heading: string, items: readonly Item[], line: (item: Item) => string): string[] =>
  items.length > 0 ? [section(heading, bullets(items, line, SHOWN_FEW))] : [];

const fileLine = ({ path, probability, reasons }: RankedFile) =>
  `${inlineCode(path)} (${Math.round(100 * probability)}%)${because(reasons)}`;

function bumpLine({ package: name, from, to, major, importers, affects }: Bump): string {
  const versions = [from, to].flatMap((version) => (version ? inlineCode(version) : [])).join(' → ');
  const how = from === null ? ' (added)' : to === null ? ' (removed)' : major ? ' (major)' : '';
  const reach = affects === 'project' ? ', which any test may run' : '';
  const users = importers.length > 0 ? `, used by ${inline(importers, inlineCode, 2)}` : reach;
  return `${inlineCode(name)} ${versions}${how}${users}`;
}

/** These have a section of their own. */
const TOLD_BELOW = new Set<RiskSignal['kind']>(['misfit', 'downstream', 'leftover', 'companion']);

/** The reasons that stand at the top. With no edit to judge, only what could not be followed does. */
function leadingReasons({ risk: { reasons, signals = [] }, editJudged }: Fields): string[] {
  if (editJudged === false) return signals.flatMap(({ kind, reason }) => (kind === 'unseen' ? reason : []));
  const below = new Set(signals.flatMap(({ kind, reason }) => (TOLD_BELOW.has(kind) ? reason : [])));
  return reasons.filter((reason) => !below.has(reason));
}

/** The answer as Markdown, with what needs action first. Repository text in it cannot mention, link, load or break out. */
export function renderAnswer(answer: Fields): string {
  const { changed, risk, warnings, reviewers, dependencies, editJudged } = answer;
  const reasons = leadingReasons(answer);
  const others = warnings.filter(({ message }) => !reasons.slice(0, SHOWN_FEW).includes(message));
  const limits = listed('**Warnings:**', others, ({ message }) => prose(message));
  if (changed.length === 0)
    return ['No change was found, so nothing breaks and no test needs to run.', ...limits].join('\n\n');
  const isBlind = risk.signals?.some(({ kind }) => kind === 'unseen');
  const verdict = [
    ...(editJudged === false ? [] : [`**Risk: ${risk.level}.**`]),
    ...(isBlind ? ['Part of this change could not be followed.'] : []),
  ].join(' ');
  return [
    ...(verdict ? [section(verdict, bullets(reasons, prose, SHOWN_FEW))] : []),
    ...(editJudged === false ? [changedLine(answer)] : []),
    ...brokenSections(answer),
    ...(editJudged === false ? usesSection(answer) : []),
    ...listed('**May need an edit too:**', likelyFiles(answer), fileLine),
    ...(editJudged === false ? [] : [changedLine(answer), ...usesSection(answer)]),
    ...listed(
      '**Packages:**',
      dependencies.filter(({ affects }) => affects !== 'nothing'),
      bumpLine,
    ),
    ...testsSection(answer),
    ...listed(
      '**Reviewers:**',
      reviewers.slice(0, editJudged === false ? SHOWN_FEW : 2),
      ({ name, reasons }) => prose(name) + because(reasons),
    ),
    ...limits,
  ].join('\n\n');
}
