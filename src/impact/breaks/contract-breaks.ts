import { type Fault, faultsOf } from '../../contracts/faults.ts';
import { describeKey } from '../../contracts/keys.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Reading } from '../change/reading.ts';
import { callersOf } from '../graph/callers.ts';
import { DISTINCTIVE, possibleUses } from '../graph/unresolved.ts';
import type { Edits } from './edits.ts';
import { type Site, siteAt, VERBS } from './site.ts';

const verdictOf = ({ cause, key, why, misfit, sure }: Fault) => ({
  uses: symbolId(cause.path, cause.symbol),
  contract: key,
  why,
  misfit,
  confidence: sure ? ('exact' as const) : ('guessed' as const),
});

/** The site for a fault at an indexed line. */
export function siteOfFault(graph: Graph, fault: Fault): Site {
  const { path, symbol, line } = fault.place;
  const from = graph.node(symbolId(path, symbol)) ?? graph.node(symbolId(path, MODULE));
  return { from, file: path, symbol, line, ...verdictOf(fault) };
}

/** A field without its column fails every query for its type, and the code that uses the field has to change. */
function throughField(edits: Edits, site: Site, fault: Fault): Site[] {
  const { graph } = edits;
  const field = graph.node(symbolId(site.file, site.symbol));
  const type = graph.node(symbolId(site.file, ownerName(site.symbol) ?? site.symbol));
  if (field === undefined || field === type) return [site];
  const guesses = DISTINCTIVE.test(lastWord(site.symbol)) ? possibleUses(graph, field) : [];
  const users = [...callersOf(graph, field), ...guesses.map((use) => ({ ...use, confidence: 'guessed' as const }))]
    .filter(({ from, line }) => !edits.touches(edits.pathOf(from), line))
    .map(({ from, line, relation, confidence }) => {
      const why = `${VERBS[relation]} ${site.symbol}, which stands for ${describeKey(fault.key)} that is gone`;
      return siteAt(graph, from, { ...verdictOf(fault), why, confidence, misfit: confidence !== 'guessed' }, line);
    });
  return [{ ...site, from: type ?? site.from }, ...users];
}

/** The places, in files of any type, that the change leaves at odds with a route, a column, a variable and their like. */
export const contractBreaks = (edits: Edits, { contracts = [] }: Reading): Site[] =>
  contracts.flatMap(faultsOf).flatMap((fault) => {
    const { path, symbol, line, mapped, generated } = fault.place;
    const site = edits.siteAfter(path, symbol, line, verdictOf(fault));
    return mapped && fault.misfit ? throughField(edits, site, fault) : { ...site, generated };
  });
