import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import { type Confidence, type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { ownerName } from '../../model/symbol-id.ts';
import type { FileReading, Reading } from '../change/reading.ts';
import { plainNet } from '../net/plain-net.ts';
import { withMembers } from '../tests/tests-reaching.ts';
import { BODY_CHANGED, signatureBreaks, untouchedUses } from './altered.ts';
import { contractBreaks } from './contract-breaks.ts';
import { newDutyBreaks } from './duties.ts';
import { Edits, judgedIn } from './edits.ts';
import { goneBreaks } from './gone.ts';
import { namelessBreaks } from './lambdas.ts';
import { overrideBreaks } from './overrides.ts';
import type { Site } from './site.ts';
import { supposedBreaks } from './supposed.ts';
import { suspectsOf } from './suspects.ts';

/** Resolving this many files twice takes a few seconds. */
const MOST_SUSPECTS = 500;
/** A head, one statement and a brace, below an annotation. */
const ACCESSOR_LINES = 4;

/** Whether `user` only reads or writes a field of its own type. */
function isAccessor(graph: Graph, user: NodeId, field: NodeId): boolean {
  const { kind, line, endLine } = graph.symbol(user);
  const isShort = kind === 'property' || endLine - line < ACCESSOR_LINES;
  return graph.kindOf(field) === 'field' && graph.outerOf(user) === graph.outerOf(field) && isShort;
}

async function editBreaks(edits: Edits, file: FileReading, edit: SymbolEdit): Promise<Site[]> {
  const { graph } = edits;
  const { kind, name, node, after } = edit;
  if (kind === 'added')
    return after?.abstract ? [...newDutyBreaks(edits, file, edit), ...(await namelessBreaks(edits, file, edit))] : [];
  if (name === MODULE || node === undefined || (kind !== 'body' && kind !== 'signature')) return [];
  const sites =
    kind === 'body'
      ? untouchedUses(edits, edit, node, BODY_CHANGED)
      : [...(await signatureBreaks(edits, edit, node)), ...overrideBreaks(edits, edit, node)];
  for (const site of sites) {
    const isTested = site.why.endsWith(BODY_CHANGED) && graph.file(site.file)?.test !== undefined;
    if (!site.misfit && (isTested || (site.from !== undefined && isAccessor(graph, site.from, node))))
      site.routine = true;
  }
  return sites;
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
/** Generated code comes after all that is written by hand. */
const GENERATED = 6;

/** Each use once. A construction uses a class and its constructor, and is told as the first of them. */
function ranked(graph: Graph, sites: readonly Site[]): Site[] {
  const doubt = ({ misfit, routine, confidence, file, generated }: Site) =>
    (misfit ? 0 : routine ? 16 : 8) + (generated ? GENERATED : SURENESS[confidence]) + (graph.file(file)?.test ? 1 : 0);
  const targetOf = (uses: string) => {
    const node = graph.node(uses);
    return node !== undefined && graph.kindOf(node) === 'constructor' ? ownerName(uses) : uses;
  };
  // A lost field says more than the constructor that its type generates.
  const told = new Set(
    sites.flatMap(({ file, line, uses, misfit }) => (misfit ? `${file} ${line} ${ownerName(uses)}` : [])),
  );
  // A request for a route that is gone does not reach the handler, whatever else became of that.
  const unserved = new Set(
    sites.flatMap(({ file, line, misfit, contract }) => (misfit && contract ? `${file} ${line}` : [])),
  );
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;
  return (
    sites
      .filter(({ file, line, uses }) => !told.has(`${file} ${line} ${uses}`))
      .filter(({ file, line, misfit }) => misfit || !unserved.has(`${file} ${line}`))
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
 * The uses of what is only named are no news to a selection of tests, which can do without them.
 * A limit that it meets is added to the warnings of `reading`.
 */
export async function findBreaks(snapshot: Snapshot, reading: Reading, withNamed = true): Promise<Site[]> {
  const edits = new Edits(snapshot, reading.files);
  let sites = reading.files.flatMap((file) => [
    ...(withNamed ? namedBreaks(edits, file) : []),
    ...(file.supposed ? supposedBreaks(edits, file) : []),
    ...goneBreaks(edits, file),
  ]);
  for (const file of reading.files)
    for (const edit of judgedIn(file)) for (const site of await editBreaks(edits, file, edit)) sites.push(site);
  for (const site of contractBreaks(edits, reading)) sites.push(site);
  const suspects = await suspectsOf(edits);
  if (suspects.length > MOST_SUSPECTS) {
    const message = `${suspects.length} files may use what the change removes or moves, and only ${MOST_SUSPECTS} were checked for breaks.`;
    reading.warnings.push({ code: 'breaks_cut', message });
  }
  if (suspects.length > 0) {
    const { strandedUses } = await import('./stranded.ts');
    sites = [...(await strandedUses(edits, suspects.slice(0, MOST_SUSPECTS))), ...sites];
  }
  return ranked(edits.graph, [...sites, ...(await plainNet(edits, reading, sites))]);
}
