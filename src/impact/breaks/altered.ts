import type { Parameter } from '../../extract/outline.ts';
import type { Edge, NodeId } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Reading, SymbolEdit } from '../change/reading.ts';
import { callersOf } from '../graph/callers.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { compareParameters, whyUnfit } from './fit.ts';
import { type Edits, type Site, verbOf } from './sites.ts';

function siteOf(edit: SymbolEdit, edge: Edge, clause: string, misfit = false): Site {
  const why = `${verbOf(edge.relation)} ${edit.name}${clause}`;
  return {
    from: edge.from,
    line: edge.line,
    uses: symbolId(edit.path, edit.name),
    why,
    confidence: edge.confidence,
    misfit,
  };
}

/** The uses of `node` that the change leaves as they are. Those that it edits, its author has seen. */
export const untouchedUses = (edits: Edits, edit: SymbolEdit, node: NodeId, clause: string): Site[] =>
  callersOf(edits.graph, node)
    .filter(({ from, line }) => from !== node && !edits.touches(from, line))
    .map((edge) => siteOf(edit, edge, clause));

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
    // In Java and PHP a field may share its id with a method.
    if (edge.relation === 'reads' && after.kind === 'method' && !change.same) return [];
    const touched = edits.touches(edge.from, edge.line);
    const later = edits.usesAfter(edge.from, edge.line, names)?.flatMap(({ call }) => call ?? []);
    const calls = later && (touched || later.length > 0) ? later : edge.call ? [edge.call] : [];
    // A call that did not fit before either is of a kind that arguments do not decide, as under some decorators.
    const checked =
      edge.call && !change.same ? calls.filter((call) => touched || !whyUnfit(call, before.signatures)) : [];
    const problem = checked.map((call) => whyUnfit(call, after.signatures)).find(Boolean);
    if (problem) return [siteOf(edit, edge, ` but ${problem}`, true)];
    if (touched || edge.from === node) return [];
    if (change.lost.length > 0 && calls.length > 0) {
      const mayHaveBound = calls.some((call) => !whyUnfit(call, change.lost));
      return mayHaveBound ? [siteOf(edit, edge, ', which lost an overload that these arguments fit')] : [];
    }
    const uncheckable = calls.length === 0 || calls.some((call) => call.spread || whyUnfit(call, after.signatures));
    if (!everyUse && !(change.stricter && uncheckable)) return [];
    return [
      siteOf(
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
    if (edited.has(base) || !edits.promises.has(base)) continue;
    const why = `requires more arguments than ${edits.graph.symbol(base).name}, which it implements`;
    const { line } = edits.graph.symbol(node);
    sites.push({ from: node, line, uses: symbolId(edit.path, edit.name), why, confidence: 'exact', misfit: true });
  }
  for (const member of change.same ? [] : hierarchyOf(edits.graph).overridersOf(node)) {
    if (edited.has(member)) continue;
    const { line } = edits.graph.symbol(member);
    sites.push(
      siteOf(
        edit,
        { from: member, to: node, line, relation: 'overrides', confidence: 'exact' },
        ', whose parameters changed',
      ),
    );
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
