import { conventionsOf } from '../../languages/paths.ts';
import { LAMBDA } from '../../model/facts.ts';
import type { NodeId } from '../../model/graph.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { holderOf, usersAround } from '../graph/family.ts';
import type { Edits } from './edits.ts';
import { type Site, siteAt } from './site.ts';

const MOST_FILES = 200;

/** The anonymous classes of a type, in files that never spell the new member's name. */
async function anonymousClasses(edits: Edits, type: NodeId, { path, name }: SymbolEdit): Promise<Site[]> {
  const { graph } = edits;
  const made = graph.edgesTo(type).filter(({ relation }) => relation === 'constructs');
  const sites: Site[] = [];
  for (const { from, line } of made) {
    const text = await edits.textAfter(edits.pathOf(from));
    if (text === undefined || text.includes(lastWord(name)) || edits.touches(edits.pathOf(from), line)) continue;
    const why = `has an anonymous class that does not implement the new ${name}`;
    sites.push(siteAt(graph, from, { uses: symbolId(path, name), why, misfit: true }, line));
  }
  return sites;
}

/** The implementations without a name that an interface's new abstract method breaks. */
export async function namelessBreaks(edits: Edits, file: FileReading, edit: SymbolEdit): Promise<Site[]> {
  const { graph, snapshot } = edits;
  const type = holderOf(graph, file, edit.name);
  if (type === undefined || graph.kindOf(type) !== 'interface' || edit.after?.kind !== 'method') return [];
  if (!conventionsOf(graph.file(file.path)).calls?.lambdasImplement) return [];
  const sites = await anonymousClasses(edits, type, edit);
  const { id, name } = graph.symbol(type);
  const duties = file.comparison?.after.symbols.filter((one) => one.abstract && one.name.startsWith(`${name}.`));
  if (duties?.length === 1) return sites;

  const { overlayOf } = await import('./overlay.ts');
  const users = [...usersAround(graph, [type])].slice(0, MOST_FILES).flatMap((path) => edits.pathAfter(path) ?? []);
  const verdict = { uses: symbolId(edit.path, edit.name), misfit: true };
  const why = `has a lambda for ${name}, which now also asks for ${lastWord(edit.name)}`;
  for (const [path, { unresolved }] of await overlayOf(snapshot, edits.files, 'after').resolve(users)) {
    for (const use of unresolved)
      if (use.name === LAMBDA && use.owner === id)
        sites.push(edits.siteAfter(path, use.from, use.line, { ...verdict, why }));
  }
  return sites;
}
