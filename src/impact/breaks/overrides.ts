import { conventionsOf } from '../../languages/paths.ts';
import type { NodeId } from '../../model/graph.ts';
import { type Signature, signaturesOf } from '../../model/outline.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { SymbolEdit } from '../change/reading.ts';
import { descendantsOf, inheritedAs, memberOf } from '../graph/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import type { Edits } from './edits.ts';
import { byPosition, compareParameters, whyUnfit } from './fit.ts';
import { type Site, siteAt } from './site.ts';

/** Whether `own` takes the shortest call that a base with one signature allows. */
function serves(own: readonly Signature[], [base, ...overloads]: readonly Signature[], mayBeShort = false): boolean {
  if (!base || overloads.length > 0) return true;
  const required = base.filter((parameter) => parameter.required);
  const keywords = required.filter(({ passing }) => passing === 'keyword').map(({ name }) => name);
  const unfit = whyUnfit({ positional: required.filter(byPosition).length, keywords }, own);
  return !unfit || (mayBeShort && unfit.kind === 'surplus');
}

/** A method whose parameters change may no longer agree with what it overrides, or with what overrides it. */
export function overrideBreaks(edits: Edits, { path, name, before, after }: SymbolEdit, node: NodeId): Site[] {
  const { graph } = edits;
  const hierarchy = hierarchyOf(graph);
  const type = hierarchy.ownerOf(node);
  if (!before || after?.kind !== 'method' || type === undefined) return [];
  if (compareParameters(before.signatures, after.signatures).same) return [];
  const [word, uses] = [lastWord(name), symbolId(path, name)];
  const isUnedited = (member: NodeId) =>
    !edits.named(word).some((edit) => edit.node === member && edit.kind !== 'body');
  const short = conventionsOf(graph.file(path)).calls?.shortOverrides;
  // By name too, since an index after the change may have lost the edge along with the agreement.
  const bases = new Set([...hierarchy.basesOf(node), ...inheritedAs(graph, type, word)]);
  const heirs = new Set([
    ...hierarchy.overridersOf(node),
    ...descendantsOf(graph, type).flatMap((heir) => memberOf(graph, heir, word) ?? []),
  ]);

  const sites = [...bases].filter(isUnedited).flatMap((base) => {
    const [symbol, promised] = [graph.symbol(base), signaturesOf(graph, graph.symbol(base))];
    if (!symbol.abstract || !serves(before.signatures, promised, short) || serves(after.signatures, promised, short))
      return [];
    const why = `no longer takes the arguments of ${symbol.name}, which it implements`;
    return siteAt(graph, node, { uses, why, misfit: true });
  });
  for (const heir of [...heirs].filter(isUnedited)) {
    const own = signaturesOf(graph, graph.symbol(heir));
    if (!serves(own, before.signatures, short)) continue;
    const misfit = after.abstract === true && !serves(own, after.signatures, short);
    sites.push(siteAt(graph, heir, { uses, why: `overrides ${name}, whose parameters changed`, misfit }));
  }
  return sites;
}
