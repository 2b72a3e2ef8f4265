import type { SymbolEdit } from '../../diff/symbol-edit.ts';
import { isShowcase, isTestData } from '../../languages/file-kinds.ts';
import { derived } from '../../model/derived.ts';
import type { Warning } from '../../model/errors.ts';
import { MODULE, type NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import { ownerName, symbolId } from '../../model/symbol-id.ts';
import type { Site } from '../breaks/site.ts';
import type { FileReading } from '../change/reading.ts';
import { visitCallers } from '../graph/callers.ts';

/** What a change reaches in one other repository. */
export interface Reached {
  sites: Site[];
  /** Its symbols that can run the change, whether or not they can break. */
  users: Set<NodeId>;
  warnings: Warning[];
}

/** What is for a repository's own developers is in no package of its. */
export const isPublished = ({ graph }: Snapshot, path: string): boolean =>
  !graph.file(path)?.test && !isTestData(path) && !isShowcase(path);

/** A change to a provider, without its tests and examples. */
export interface PublishedChange {
  provider: Snapshot;
  files: FileReading[];
  edits: Map<string, { file: FileReading; edit: SymbolEdit }>;
}

const NO_EFFECT = new Set(['comment', 'added']);

export function publishedPartOf(provider: Snapshot, all: readonly FileReading[]): PublishedChange {
  const files = all.filter(
    ({ path, symbols }) => isPublished(provider, path) && symbols.some(({ kind }) => !NO_EFFECT.has(kind)),
  );
  const edits = files.flatMap((file) =>
    file.symbols.flatMap((edit) =>
      NO_EFFECT.has(edit.kind) ? [] : [[symbolId(edit.path, edit.name), { file, edit }] as const],
    ),
  );
  // A moved symbol may arrive in a file that is otherwise only added to.
  return {
    provider,
    files: files.length > 0 ? all.filter(({ path }) => isPublished(provider, path)) : [],
    edits: new Map(edits),
  };
}

/** The symbols that can run the change, and the types whose heirs or objects can without naming one. */
export const upstreamOf = derived(({ provider, edits }: PublishedChange) => {
  const { graph } = provider;
  const changed = [...edits.values()].flatMap(({ file, edit }) =>
    edit.name === MODULE && !file.onlyImports
      ? graph.nodesIn(file.path).filter((node) => graph.kindOf(node) !== 'contract')
      : (edit.node ?? []),
  );
  const nodes = new Set(changed);
  for (const node of nodes) {
    visitCallers(graph, node, (from, relation) => {
      if (relation !== 'annotates' && isPublished(provider, at(graph.files, graph.fileIndexOf(from)).path))
        nodes.add(from);
    });
  }
  const symbols = [...nodes].map((node) => graph.symbol(node));
  const ownersOf = (some: typeof symbols) =>
    new Set(some.flatMap(({ path, name }) => (ownerName(name) ? symbolId(path, ownerName(name) ?? name) : [])));
  return {
    ids: new Set(symbols.map(({ id }) => id)),
    bases: ownersOf(symbols),
    held: ownersOf(symbols.filter(({ implicit }) => implicit)),
  };
});
