import { type Confidence, type Graph, MODULE } from '../../model/graph.ts';
import type { Break } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import type { FileReading, Reading, SymbolEdit } from '../change/reading.ts';
import { withMembers } from '../tests/tests-reaching.ts';
import { signatureBreaks, untouchedUses } from './altered.ts';
import { goneFileBreaks } from './gone-files.ts';
import { goneMemberBreaks } from './gone-members.ts';
import { goneNameBreaks } from './gone-names.ts';
import { goneOf, lostReExports, movedNames } from './gone.ts';
import { newPromiseBreaks, promisesIn } from './promises.ts';
import { Edits, type Site } from './sites.ts';

function comparedBreaks(edits: Edits, file: FileReading, edit: SymbolEdit, gone: ReadonlySet<string>): Site[] {
  const { kind, name, node, before, after } = edit;
  if (kind === 'added' && edit.isPromise) return newPromiseBreaks(edits, file, edit);
  if (name === MODULE || kind === 'comment' || kind === 'added') return [];
  const owner = ownerName(name);
  if (kind === 'removed' || kind === 'renamed') {
    if (owner === undefined) return goneNameBreaks(edits, goneOf(file, edit));
    // Once a type is gone, so is all that could tell its members' uses from their namesakes'.
    const follows = gone.has(owner) && (kind === 'removed' || lastWord(edit.to?.name ?? '') === lastWord(name));
    return follows ? [] : goneMemberBreaks(edits, file, edit);
  }
  if (node === undefined) return [];
  if (kind === 'body') return untouchedUses(edits, edit, node, ', whose body changed');
  const hidden = before?.exported === true && after?.exported === false && owner === undefined;
  return hidden ? goneNameBreaks(edits, goneOf(file, edit)) : signatureBreaks(edits, edit, node);
}

/** For symbols that are only named: every use from outside them. */
function namedBreaks(edits: Edits, file: FileReading): Site[] {
  const { graph } = edits;
  const named = file.symbols.flatMap(({ kind, node }) => (kind === 'unknown' && node !== undefined ? node : []));
  const nodes = new Set(withMembers(graph, named));
  return [...nodes].flatMap((node) => {
    const { path, name } = graph.symbol(node);
    return untouchedUses(edits, { kind: 'unknown', path, name }, node, '').filter(({ from }) => !nodes.has(from));
  });
}

function sitesIn(edits: Edits, file: FileReading): Site[] {
  const named = namedBreaks(edits, file);
  if (!file.comparison) return named;
  const gone = new Set(
    file.symbols.flatMap(({ kind, name }) => (kind === 'removed' || kind === 'renamed' ? name : [])),
  );
  return [
    ...named,
    ...file.symbols.flatMap((edit) => (edit.kind === 'unknown' ? [] : comparedBreaks(edits, file, edit, gone))),
    ...[...lostReExports(edits, file), ...movedNames(file)].flatMap((name) => goneNameBreaks(edits, name)),
  ];
}

/** A typed use is as sure as an exact one, so production comes before tests across both. */
const SURENESS: Record<Confidence, number> = { exact: 0, typed: 0, dispatch: 2, guessed: 4 };

/** Each use once. A construction uses a class and its constructor, and is told as the first of them. */
function withoutRepeats(graph: Graph, sites: readonly Site[]): Site[] {
  const targets = new Map<string, string>();
  const targetOf = (uses: string) => {
    let target = targets.get(uses);
    if (target === undefined) {
      const node = graph.node(uses);
      const isConstructor = node !== undefined && graph.kindOf(node) === 'constructor';
      targets.set(uses, (target = isConstructor ? (ownerName(uses) ?? uses) : uses));
    }
    return target;
  };
  const seen = new Set<string>();
  const isNew = (key: string) => seen.size < seen.add(key).size;
  // A prototype and its definition are two symbols that break a call for one reason.
  return sites.filter(
    ({ from, line, uses, why }) => isNew(`${from} ${line} ${targetOf(uses)}`) && isNew(`${from} ${line} ${why}`),
  );
}

/** The direct uses that a change can break: those that no longer fit first, then the surest, production before tests. */
export async function findBreaks(snapshot: Snapshot, reading: Reading): Promise<Site[]> {
  const { graph } = snapshot;
  const edits = new Edits(graph, reading, await promisesIn(snapshot, reading));
  const bySymbol = reading.files.flatMap((file) => sitesIn(edits, file));
  const sites = [...bySymbol, ...(await goneFileBreaks(snapshot, edits, bySymbol))];
  const doubt = ({ misfit, confidence, from }: Site) =>
    (misfit ? 0 : 8) + SURENESS[confidence] + (graph.files[graph.fileIndexOf(from)]?.test ? 1 : 0);
  const ranked = sites.map((site) => ({ site, doubt: doubt(site), file: graph.fileIndexOf(site.from) }));
  ranked.sort((a, b) => a.doubt - b.doubt || a.file - b.file || a.site.line - b.site.line);
  return withoutRepeats(
    graph,
    ranked.map(({ site }) => site),
  );
}

export function breakOf(graph: Graph, { from, line, uses, why, confidence, misfit }: Site): Break {
  const { path, name } = graph.symbol(from);
  return { file: path, symbol: name, line, uses, why, confidence, misfit };
}
