// The signals that something is, or may be, broken already.
import { rulesOf } from '../../contracts/keys.ts';
import { isDocument } from '../../languages/file-kinds.ts';
import type { Break } from '../../model/impact.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import { isApplication } from '../graph/application.ts';
import { isProduction } from '../graph/hotspots.ts';
import { about, alterations, type RiskEvidence, type Signal, some } from './signal.ts';

const misfitsIn = (breaks: readonly Break[]) => breaks.filter(({ misfit }) => misfit);
const placeOf = ({ file, line }: Break) => `${file}:${line}`;

const brokenUses = ({ breaks }: RiskEvidence): Signal[] =>
  [...Map.groupBy(misfitsIn(breaks), ({ uses }) => uses)].slice(0, 3).map(([uses, sites]) => ({
    kind: 'misfit',
    level: 'high',
    reason: `${uses} no longer fits its ${sites.length === 1 ? 'use' : 'uses'} at ${some(sites.map(placeOf))}.`,
  }));

const brokenElsewhere = ({ downstream }: RiskEvidence): Signal[] =>
  downstream.flatMap(({ repo, breaks }) => {
    const places = misfitsIn(breaks).map(placeOf);
    return places.length > 0
      ? [{ kind: 'downstream', level: 'high', reason: `It breaks ${repo} at ${some(places)}.` }]
      : [];
  });

const leftovers = ({ breaks }: RiskEvidence): Signal[] =>
  about(
    'leftover',
    breaks.filter(({ textual, misfit, file }) => textual && !misfit && !isDocument(file)).map(placeOf),
    (list) => `A name that the change takes away still stands at ${list}.`,
  );

function publicInterface(evidence: RiskEvidence): Signal[] {
  const { graph, breaks, stricter } = evidence;
  const told = new Set(misfitsIn(breaks).map(({ uses }) => uses));
  const isPublic = (id: string) => {
    const node = graph.node(id);
    if (node === undefined || told.has(id) || !isProduction(graph, node)) return false;
    const { kind, name, exported } = graph.symbol(node);
    // Nobody imports an application: its interface is what it serves.
    return kind === 'contract' ? !!rulesOf(name).shared && !rulesOf(name).madeBy : exported && !isApplication(graph);
  };
  const lost = alterations(evidence).filter(({ kind }) => kind === 'removed' || kind === 'renamed');
  const gone = new Set(lost.map(({ path, symbol }) => symbolId(path, symbol)));
  const names = lost.flatMap(({ path, symbol }) => {
    const [id, owner] = [symbolId(path, symbol), ownerName(symbol)];
    const node = graph.node(id);
    // A type that loses its constructor can still be constructed.
    if (node === undefined || ['module', 'constructor'].includes(graph.kindOf(node))) return [];
    return isPublic(id) && !(owner !== undefined && gone.has(symbolId(path, owner))) ? id : [];
  });
  return [
    ...about('interface', names, (list) => `A public name goes, which code outside this repository may use: ${list}.`),
    ...about(
      'interface',
      stricter.filter(isPublic),
      (list) => `A public signature now refuses calls that it took before: ${list}.`,
    ),
  ];
}

export const BREAK_SIGNALS = [brokenUses, brokenElsewhere, leftovers, publicInterface];
