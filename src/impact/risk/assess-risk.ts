import { type Changed, type Risk, RISK_LEVELS } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { codeLinesOf, countBranches } from '../change/extent.ts';
import { godNodesOf, mayBeGodNode } from '../graph/hotspots.ts';
import { surprisesOf } from '../graph/surprises.ts';
import { BREAK_SIGNALS } from './break-signals.ts';
import { faultChance } from './fault-chance.ts';
import { lostGuards } from './lost-guards.ts';
import { about, alterations, type RiskEvidence, type Signal } from './signal.ts';

/** About one commit in eighteen of the fitting repositories passes this, and nearly a quarter of those were fixed later. */
const FAULT_PRONE = 0.15;
const USUAL_COMPANION = 0.9;
const RUNS_CODE = new Set(['function', 'method', 'constructor', 'property']);

const idOf = ({ path, symbol }: Changed) => symbolId(path, symbol);
const withoutWording = (line: string) => line.replaceAll(/(["'`]).*?\1|\s/g, '');

/** Leaves out the bodies of files where no branch changes, as in a new wording or style. Those are judged by tests. */
function logicChanges(evidence: RiskEvidence): Changed[] {
  const plain = evidence.change.files.filter((file) => {
    const branches = (side: 'added' | 'removed') =>
      codeLinesOf([file], side)
        .filter((line) => countBranches([line]) > 0)
        .map(withoutWording)
        .sort()
        .join('\n');
    return file.lines && branches('added') === branches('removed');
  });
  const paths = new Set(plain.map(({ path }) => path));
  return alterations(evidence).filter(({ kind, path }) => kind !== 'body' || !paths.has(path));
}

function centralSymbols(evidence: RiskEvidence): Signal[] {
  const { graph, untested } = evidence;
  const altered = new Set(logicChanges(evidence).map(idOf));
  if (altered.size === 0) return [];
  const ranked = altered.values().some((id) => mayBeGodNode(graph, graph.node(id))) ? godNodesOf(graph) : [];
  const gods = ranked.flatMap(({ node, callers }, rank): Signal[] => {
    const { id } = graph.symbol(node);
    if (!altered.has(id)) return [];
    const reason = `${id} is number ${rank + 1} among the most used symbols, with ${callers} callers outside tests.`;
    return [{ kind: 'central', level: untested.includes(id) ? 'high' : 'elevated', reason }];
  });
  // An edit inside a body leaves the connection as it is.
  const reshaped = new Set(
    alterations(evidence)
      .filter(({ kind }) => kind !== 'body')
      .map(idOf),
  );
  const bridges = (reshaped.size > 0 ? surprisesOf(graph) : []).flatMap(({ edge, why }): Signal[] => {
    const [from, to] = [graph.symbol(edge.from).id, graph.symbol(edge.to).id];
    const reason = `${from} uses ${to}, a surprising connection: ${why}.`;
    return reshaped.has(to) ? [{ kind: 'central', level: 'elevated', reason }] : [];
  });
  return [...gods.slice(0, 3), ...bridges.slice(0, 2)];
}

function untestedCode(evidence: RiskEvidence): Signal[] {
  const { graph } = evidence;
  const untested = new Set(evidence.untested);
  const code = logicChanges(evidence).filter((change) => {
    const node = graph.node(idOf(change));
    return node !== undefined && change.kind !== 'removed' && RUNS_CODE.has(graph.kindOf(node));
  });
  // Where only a file was named, any of its functions may be the changed one, so one tested function is a doubt in favour.
  const partlyTested = new Set(code.filter((change) => !untested.has(idOf(change))).map(({ path }) => path));
  const bare = code.filter(
    (change) => untested.has(idOf(change)) && (change.kind !== 'unknown' || !partlyTested.has(change.path)),
  );
  return about('untested', bare.map(idOf), (list) => `No test reaches ${list}.`);
}

const guards = ({ change, changed }: RiskEvidence): Signal[] =>
  lostGuards(change, changed).map(({ path, line, off }) => ({
    kind: 'guard',
    level: 'elevated',
    reason: `${path} ${off ? 'switches a check off' : 'loses a check of who may do this'}: ${line}`,
  }));

const sensitivePaths = ({ sensitive }: RiskEvidence): Signal[] =>
  about('sensitive', sensitive, (list) => `The team's rules call this sensitive: ${list}.`);

const majorBumps = ({ dependencies }: RiskEvidence): Signal[] =>
  about(
    'dependency',
    dependencies
      .filter(({ major, affects }) => major && affects !== 'nothing')
      .map((bump) => `${bump.package} ${bump.from} → ${bump.to}`),
    (list) => `A major version changes: ${list}.`,
  );

function faultProne({ exposure }: RiskEvidence): Signal[] {
  if (faultChance(exposure) < FAULT_PRONE) return [];
  const { lines, branches, sorest } = exposure;
  const past = sorest && sorest.fixes > 1 ? `, and ${sorest.path} needed ${sorest.fixes} fixes lately` : '';
  const reason = `Changes like this often need a fix later: it has ${lines} new lines of code with ${branches} ${branches === 1 ? 'branch' : 'branches'}${past}.`;
  return [{ kind: 'history', level: 'elevated', reason }];
}

/** Only a diff can lack a file. */
const missingCompanions = ({ change, changed, missing }: RiskEvidence): Signal[] =>
  about(
    'companion',
    change.files.every(({ lines }) => lines) && changed.some(({ kind }) => kind !== 'comment')
      ? missing.filter(({ probability }) => probability >= USUAL_COMPANION).map(({ path }) => path)
      : [],
    (list) => `A file that is nearly always part of such a change is missing: ${list}.`,
  );

/** A warning says what was done about a cause, so the bare cause is not told again. */
const blindSpots = ({ blind, unseen }: RiskEvidence): Signal[] =>
  [...new Set([...blind, ...unseen.flatMap(({ why }) => (blind.some((told) => told.startsWith(why)) ? [] : why))])]
    .slice(0, 5)
    .map((reason) => ({ kind: 'unseen', level: 'elevated', reason }));

const DETECTORS = [
  ...BREAK_SIGNALS,
  blindSpots,
  guards,
  sensitivePaths,
  majorBumps,
  centralSymbols,
  untestedCode,
  missingCompanions,
  faultProne,
];

/** The highest of the signals, with the reason of each. Nothing lowers it. */
export function assessRisk(evidence: RiskEvidence): Risk {
  const signals = DETECTORS.flatMap((detect) => detect(evidence)).sort(
    (a, b) => RISK_LEVELS.indexOf(b.level) - RISK_LEVELS.indexOf(a.level),
  );
  const hasDiff = evidence.change.files.some(({ lines }) => lines);
  return {
    level: signals[0]?.level ?? 'low',
    reasons: signals.map(({ reason }) => reason),
    signals: signals.map(({ kind, reason }) => ({ kind, reason })),
    ...(hasDiff && { probability: Math.round(faultChance(evidence.exposure) * 1000) / 1000 }),
  };
}
