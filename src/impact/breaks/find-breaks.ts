import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import { type Confidence, type Graph, MODULE } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { ownerName } from '../../model/symbol-id.ts';
import type { FileReading, Reading } from '../change/reading.ts';
import { withMembers } from '../tests/tests-reaching.ts';
import { signatureBreaks, untouchedUses } from './altered.ts';
import { newDutyBreaks } from './duties.ts';
import { Edits, judgedIn } from './edits.ts';
import { goneBreaks } from './gone.ts';
import type { Site } from './site.ts';
import { supposedBreaks } from './supposed.ts';
import { suspectsOf } from './suspects.ts';

/** Resolving this many files twice takes a few seconds. */
const MOST_SUSPECTS = 500;

function editBreaks(edits: Edits, file: FileReading, edit: SymbolEdit): Site[] {
  const { kind, name, node, after } = edit;
  if (kind === 'added') return after?.abstract ? newDutyBreaks(edits, file, edit) : [];
  if (name === MODULE || node === undefined) return [];
  if (kind === 'body') return untouchedUses(edits, edit, node, ', whose body changed');
  return kind === 'signature' ? signatureBreaks(edits, edit, node) : [];
}

/** For symbols that are only named: every use from outside them. */
function namedBreaks(edits: Edits, file: FileReading): Site[] {
  const { graph } = edits;
  const named = file.symbols.flatMap(({ kind, node }) => (kind === 'unknown' && node !== undefined ? node : []));
  const nodes = new Set<number | undefined>(withMembers(graph, named));
  return withMembers(graph, named).flatMap((node) =>
    untouchedUses(edits, graph.symbol(node), node, '').filter(({ from }) => !nodes.has(from)),
  );
}

/** A typed use is as sure as an exact one, so production comes before tests across both. */
const SURENESS: Record<Confidence, number> = { exact: 0, typed: 0, dispatch: 2, guessed: 4 };

/** Each use once. A construction uses a class and its constructor, and is told as the first of them. */
function ranked(graph: Graph, sites: readonly Site[]): Site[] {
  const doubt = ({ misfit, confidence, file }: Site) =>
    (misfit ? 0 : 8) + SURENESS[confidence] + (graph.file(file)?.test ? 1 : 0);
  const targetOf = (uses: string) => {
    const node = graph.node(uses);
    return node !== undefined && graph.kindOf(node) === 'constructor' ? ownerName(uses) : uses;
  };
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;
  return (
    sites
      .map((site) => ({ site, doubt: doubt(site) }))
      .sort(
        ({ site: a, doubt: x }, { site: b, doubt: y }) =>
          x - y || (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1),
      )
      .map(({ site }) => site)
      // A prototype and its definition are two symbols that break a call for one reason.
      .filter(({ file, symbol, line, uses, why }) => {
        const place = `${file}#${symbol} ${line}`;
        return isNew(`${place} ${targetOf(uses)}`) && isNew(`${place} ${why}`);
      })
  );
}

/**
 * The direct uses that a change can break: those that no longer fit first, then the surest, production before tests.
 * A limit that it meets is added to the warnings of `reading`.
 */
export async function findBreaks(snapshot: Snapshot, reading: Reading): Promise<Site[]> {
  const edits = new Edits(snapshot.graph, reading.files);
  const sites = reading.files.flatMap((file) => [
    ...namedBreaks(edits, file),
    ...judgedIn(file).flatMap((edit) => editBreaks(edits, file, edit)),
    ...(file.supposed ? supposedBreaks(edits, file) : []),
    ...goneBreaks(edits, file),
  ]);
  const suspects = suspectsOf(edits);
  if (suspects.length > MOST_SUSPECTS) {
    const message = `${suspects.length} files may use what the change removes or moves, and only ${MOST_SUSPECTS} were checked for breaks.`;
    reading.warnings.push({ code: 'breaks_cut', message });
  }
  if (suspects.length === 0) return ranked(edits.graph, sites);
  const { strandedUses } = await import('./stranded.ts');
  return ranked(edits.graph, [...(await strandedUses(snapshot, edits, suspects.slice(0, MOST_SUSPECTS))), ...sites]);
}
