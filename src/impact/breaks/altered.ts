import type { Edge, NodeId } from '../../model/graph.ts';
import type { Parameter } from '../../model/outline.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Reading, SymbolEdit } from '../change/reading.ts';
import { callersOf } from '../graph/callers.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import type { Edits } from './edits.ts';
import { compareParameters, whyUnfit } from './fit.ts';
import { type Site, siteAt, VERBS } from './site.ts';

type Named = Pick<SymbolEdit, 'path' | 'name'>;

function siteOf({ graph }: Edits, { path, name }: Named, edge: Edge, clause: string, misfit = false): Site {
  const why = `${VERBS[edge.relation]} ${name}${clause}`;
  return siteAt(graph, edge.from, { uses: symbolId(path, name), why, confidence: edge.confidence, misfit }, edge.line);
}

/** The uses of `node` that the change leaves as they are. Those that it edits, its author has seen. */
export const untouchedUses = (edits: Edits, edit: Named, node: NodeId, clause: string): Site[] =>
  callersOf(edits.graph, node)
    .filter(({ from, line }) => from !== node && !edits.touches(edits.pathOf(from), line))
    .map((edge) => siteOf(edits, edit, edge, clause));

/** The calls that fit the new parameters no longer, and the uses that the signature may break in other ways. */
export function signatureBreaks(edits: Edits, edit: SymbolEdit, node: NodeId): Site[] {
  const { before, after } = edit;
  if (!before || !after) return [];
  // Callers see the prototype, and only it has the default arguments. Where it changes too, it speaks for both.
  const prototypes = edits.graph.edgesFrom(node).flatMap(({ relation, to }) => (relation === 'defines' ? to : []));
  const namesakes = edits.named(lastWord(edit.name));
  if (namesakes.some((other) => other.kind === 'signature' && prototypes.some((one) => one === other.node))) return [];
  const change = compareParameters(before.signatures, after.signatures);
  const names = [edit.name, edit.to?.name ?? edit.name].map(lastWord);
  if (after.kind === 'constructor') names.push(lastWord(ownerName(edit.name) ?? ''), 'super');
  const everyUse = change.same || change.shifted || (!change.stricter && before.body !== after.body);

  const sites = callersOf(edits.graph, node).flatMap((edge): Site[] => {
    // A field may share its id with a method.
    if (edge.relation === 'reads' && after.kind === 'method' && !change.same) return [];
    const touched = edits.touches(edits.pathOf(edge.from), edge.line);
    const later = edits.usesAfter(edits.pathOf(edge.from), edge.line, names)?.flatMap(({ call }) => call ?? []);
    const calls = later && (touched || later.length > 0) ? later : edge.call ? [edge.call] : [];
    // A call that did not fit before either is of a kind that arguments do not decide, as under some decorators.
    const checked =
      edge.call && !change.same ? calls.filter((call) => touched || !whyUnfit(call, before.signatures)) : [];
    const problem = checked.map((call) => whyUnfit(call, after.signatures)).find(Boolean);
    if (problem) return [siteOf(edits, edit, edge, ` but ${problem}`, true)];
    if (touched || edge.from === node) return [];
    if (change.lost.length > 0 && calls.length > 0) {
      const mayHaveBound = calls.some((call) => !whyUnfit(call, change.lost));
      return mayHaveBound ? [siteOf(edits, edit, edge, ', which lost an overload that these arguments fit')] : [];
    }
    const uncheckable = calls.length === 0 || calls.some((call) => call.spread || whyUnfit(call, after.signatures));
    if (!everyUse && !(change.stricter && uncheckable)) return [];
    return [
      siteOf(
        edits,
        edit,
        edge,
        change.same || change.shifted || change.stricter ? ', whose signature changed' : ', whose body changed',
      ),
    ];
  });

  const edited = new Set(edits.named(lastWord(edit.name)).map((symbol) => symbol.node));
  const required = (signatures: Parameter[][]) =>
    Math.min(...signatures.map((list) => list.filter((one) => one.required).length));
  const asksMore = required(after.signatures) > required(before.signatures);
  for (const base of asksMore ? hierarchyOf(edits.graph).basesOf(node) : []) {
    if (edited.has(base) || !edits.graph.symbol(base).abstract) continue;
    const why = `requires more arguments than ${edits.graph.symbol(base).name}, which it implements`;
    sites.push(siteAt(edits.graph, node, { uses: symbolId(edit.path, edit.name), why, misfit: true }));
  }
  for (const member of change.same ? [] : hierarchyOf(edits.graph).overridersOf(node)) {
    const why = `overrides ${edit.name}, whose parameters changed`;
    if (!edited.has(member))
      sites.push(siteAt(edits.graph, member, { uses: symbolId(edit.path, edit.name), why, misfit: false }));
  }
  return sites;
}

/** The ids of the functions that now refuse a call which they took before. */
export const stricterIn = ({ files }: Reading): string[] =>
  files
    .flatMap(({ symbols }) => symbols)
    .flatMap(({ kind, path, name, before, after }) =>
      kind === 'signature' && before && after && compareParameters(before.signatures, after.signatures).stricter
        ? symbolId(path, name)
        : [],
    );
