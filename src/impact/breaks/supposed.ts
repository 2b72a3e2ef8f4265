import { isGone } from '../../diff/symbol-edit.ts';
import { MODULE } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { callersOf } from '../graph/callers.ts';
import { holderOf, inheritedAs } from '../graph/family.ts';
import type { Edits } from './edits.ts';
import { fateOf, memberVerdict } from './gone.ts';
import { type Site, siteAt, VERBS, type Verdict } from './site.ts';

function verdictOn(edits: Edits, file: FileReading, edit: SymbolEdit, verb: string): Verdict | undefined {
  const { path, name } = edit;
  if (ownerName(name) === undefined)
    return { uses: symbolId(path, name), why: `${verb} ${name}, ${fateOf(file, edit)}`, misfit: true };
  const type = holderOf(edits.graph, file, name);
  const [heir] = type === undefined ? [] : inheritedAs(edits.graph, type, lastWord(name));
  return memberVerdict(edits, file, edit, verb, heir === undefined ? heir : edits.graph.symbol(heir).id);
}

/** The uses and imports of symbols that are supposed gone. Nothing else changes, so the index has them all. */
export function supposedBreaks(edits: Edits, file: FileReading): Site[] {
  const { graph } = edits;
  const goes = (node: number) =>
    edits.named(lastWord(graph.symbol(node).name)).some((one) => one.node === node && one.kind === 'removed');
  return file.symbols.flatMap((edit) => {
    if (!isGone(edit) || edit.node === undefined) return [];
    const sites = callersOf(graph, edit.node).flatMap(({ from, line, relation, confidence }) => {
      // A call through a base type still has that type's member.
      if (goes(from) || confidence === 'dispatch' || confidence === 'guessed') return [];
      // A request finds its handler under any name.
      if (graph.kindOf(from) === 'contract' || (relation === 'requests' && edit.kind === 'renamed')) return [];
      const verdict = verdictOn(edits, file, edit, VERBS[relation]);
      return verdict ? siteAt(graph, from, { ...verdict, confidence }, line) : [];
    });
    const [id, verdict] = [symbolId(edit.path, edit.name), verdictOn(edits, file, edit, 'imports')];
    const carriers = new Set([edit.path]);
    for (const carrier of carriers) {
      for (const { importer, names, reExport } of graph.importersOf(carrier)) {
        const taken = names.filter(({ to }) => to === id);
        if (taken.length > 0 || reExport || names.length === 0) carriers.add(importer);
        for (const { line } of taken) if (verdict) sites.push(edits.siteAfter(importer, MODULE, line, verdict));
      }
    }
    return sites;
  });
}
