import type { Graph } from '../../model/graph.ts';
import { type Break, type Changed, type RankedFile, type Risk, RISK_LEVELS } from '../../model/impact.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import { RULES_FILE } from '../../model/team-rules.ts';
import { godNodesOf, isProduction } from '../graph/hotspots.ts';
import { surprisesOf } from '../graph/surprises.ts';

export interface RiskEvidence {
  graph: Graph;
  changed: readonly Changed[];
  /** The breaks that are certain: uses of a removed or renamed name, and calls that no longer fit. */
  misfits: readonly Break[];
  /** The ids of the changed symbols that now refuse a call which they took before. */
  stricter: readonly string[];
  untested: readonly string[];
  /** The ranked files and companions. Empty unless the change is a diff, since only then is a file missing from it. */
  missing: readonly RankedFile[];
  /** The changed files that the repository's own rules call sensitive. */
  sensitive: readonly string[];
  /** A sentence for each blind spot that touches this change. */
  blind: readonly string[];
}

interface Signal {
  level: Risk['level'];
  reason: string;
}

/** A file this likely to change with the others is a usual companion. docs/risk.md has the rates that follow. */
const USUAL_COMPANION = 0.75;
const RUNS_CODE = new Set(['function', 'method', 'constructor', 'property']);

const idOf = ({ path, symbol }: Changed) => symbolId(path, symbol);
const some = (items: readonly string[]) =>
  items.slice(0, 3).join(', ') + (items.length > 3 ? ` and ${items.length - 3} more` : '');
const signal = (level: Signal['level'], items: readonly string[], say: (list: string) => string): Signal[] =>
  items.length > 0 ? [{ level, reason: say(some(items)) }] : [];

/** The changes that can alter what existing production code does. */
const alterations = ({ graph, changed }: RiskEvidence) =>
  changed.filter(({ path, kind }) => kind !== 'comment' && kind !== 'added' && !graph.file(path)?.test);

function brokenUses({ misfits }: RiskEvidence): Signal[] {
  return [...Map.groupBy(misfits, ({ uses }) => uses)].slice(0, 3).map(([uses, sites]) => {
    const places = sites.map(({ file, line }) => `${file}:${line}`);
    return {
      level: sites.every(({ confidence }) => confidence === 'guessed') ? 'elevated' : 'high',
      reason: `${uses} no longer fits its ${places.length === 1 ? 'use' : 'uses'} at ${some(places)}.`,
    };
  });
}

function lostPublicNames(evidence: RiskEvidence): Signal[] {
  const { graph, misfits } = evidence;
  const told = new Set(misfits.map(({ uses }) => uses));
  const lost = alterations(evidence).filter(({ kind }) => kind === 'removed' || kind === 'renamed');
  const gone = new Set(lost.map(idOf));
  const names = lost.filter((change) => {
    const node = graph.node(idOf(change));
    if (node === undefined || told.has(idOf(change)) || gone.has(symbolId(change.path, ownerName(change.symbol) ?? '')))
      return false;
    // A type that loses its constructor can still be constructed.
    return !['module', 'constructor'].includes(graph.kindOf(node)) && graph.symbol(node).exported;
  });
  return signal(
    'elevated',
    names.map(idOf),
    (list) => `A public name goes, which code outside this repository may use: ${list}.`,
  );
}

function stricterSignatures({ graph, misfits, stricter }: RiskEvidence): Signal[] {
  const told = new Set(misfits.map(({ uses }) => uses));
  const ids = stricter.filter((id) => {
    const node = graph.node(id);
    return node !== undefined && !told.has(id) && isProduction(graph, node) && graph.symbol(node).exported;
  });
  return signal('elevated', ids, (list) => `A public signature now refuses calls that it took before: ${list}.`);
}

function centralSymbols(evidence: RiskEvidence): Signal[] {
  const { graph, untested } = evidence;
  const altered = new Set(alterations(evidence).map(idOf));
  if (altered.size === 0) return [];
  const gods = godNodesOf(graph).flatMap(({ node, callers }, rank): Signal[] => {
    const { id } = graph.symbol(node);
    if (!altered.has(id)) return [];
    const reason = `${id} is number ${rank + 1} among the most used symbols, with ${callers} callers outside tests.`;
    return [{ level: untested.includes(id) ? 'high' : 'elevated', reason }];
  });
  const bridges = surprisesOf(graph).flatMap(({ edge, why }): Signal[] => {
    const [from, to] = [graph.symbol(edge.from).id, graph.symbol(edge.to).id];
    if (!altered.has(from) && !altered.has(to)) return [];
    return [{ level: 'elevated', reason: `${from} uses ${to}, a surprising connection: ${why}.` }];
  });
  return [...gods.slice(0, 3), ...bridges.slice(0, 2)];
}

function untestedCode(evidence: RiskEvidence): Signal[] {
  const { graph } = evidence;
  const untested = new Set(evidence.untested);
  const code = alterations(evidence).filter((change) => {
    const node = graph.node(idOf(change));
    return node !== undefined && change.kind !== 'removed' && RUNS_CODE.has(graph.kindOf(node));
  });
  // Where only a file was named, any of its functions may be the changed one, so one tested function is a doubt in favour.
  const partlyTested = new Set(code.filter((change) => !untested.has(idOf(change))).map(({ path }) => path));
  const bare = code.filter(
    (change) => untested.has(idOf(change)) && (change.kind !== 'unknown' || !partlyTested.has(change.path)),
  );
  return signal('elevated', bare.map(idOf), (list) => `No test reaches ${list}.`);
}

/** A change to tests alone is whole, although tests seldom change without their code. */
const missingCompanions = ({ graph, changed, missing }: RiskEvidence): Signal[] =>
  (changed.every(({ path, kind }) => kind === 'comment' || graph.file(path)?.test) ? [] : missing)
    .filter(({ probability }) => probability >= USUAL_COMPANION)
    .slice(0, 3)
    .map(({ path, reasons }) => ({
      level: 'elevated',
      reason: `${path} is usually part of such a change, and is missing${reasons[0] ? ` (${reasons[0]})` : ''}.`,
    }));

const sensitivePaths = ({ sensitive }: RiskEvidence): Signal[] =>
  signal('elevated', sensitive, (list) => `${RULES_FILE} marks ${list} as sensitive.`);

const blindSpots = ({ blind }: RiskEvidence): Signal[] =>
  blind.slice(0, 5).map((reason) => ({ level: 'elevated', reason }));

/** The highest of the signals, with the reason of each. Nothing lowers it. */
export function assessRisk(evidence: RiskEvidence): Risk {
  const signals = [
    brokenUses,
    lostPublicNames,
    stricterSignatures,
    sensitivePaths,
    centralSymbols,
    untestedCode,
    missingCompanions,
    blindSpots,
  ]
    .flatMap((detect) => detect(evidence))
    .sort((a, b) => RISK_LEVELS.indexOf(b.level) - RISK_LEVELS.indexOf(a.level));
  return { level: signals[0]?.level ?? 'low', reasons: signals.map(({ reason }) => reason) };
}
