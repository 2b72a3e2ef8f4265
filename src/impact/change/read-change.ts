import { AftershockError, type Warning } from '../../model/errors.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import { CHANGE_KINDS } from '../../model/change-kinds.ts';
import type { Changed, ChangeRequest } from '../../model/impact.ts';
import type { Repository } from '../../model/repository.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { filesUnder, findFile, normalizePath, requireFile } from '../../search/find-file.ts';
import { findSymbols, requireSymbol } from '../../search/find-symbol.ts';
import type { Change, ChangedFile } from './change.ts';
import { changedContracts, contractChanges } from './contract-change.ts';
import { hasTooManyLines, MOST_LINES } from '../../diff/diff-size.ts';
import { type FileReading, namedEdits, type Reading } from './reading.ts';

/** Near matches cost a scan of the index each, so later unknown names are only counted. */
const MOST_EXPLAINED = 5;

async function diffsOf({ checkout }: Repository, { diff, base, head }: ChangeRequest): Promise<string[]> {
  const diffs = diff === undefined ? [] : [diff];
  if (base === undefined) {
    if (head === undefined) return diffs;
    throw new AftershockError('invalid_request', '`head` needs a `base` to be compared with, such as "main".');
  }
  if (checkout) return [...diffs, await checkout.diff(base, head)];
  throw new AftershockError(
    'checkout_required',
    'This service has no checkout of the repository, so it cannot compare refs. Send the output of `git diff` as `diff`.',
  );
}

function namedFile(graph: Graph, path: string): FileReading {
  const nodes = graph.nodesIn(path);
  const symbols = nodes.length > 0 ? namedEdits(graph, nodes) : [{ kind: 'unknown' as const, path, name: MODULE }];
  return { path, status: 'modified', nodes: [], symbols, whole: true };
}

/** Reads every part of a request. What is unknown becomes a warning, or the error if nothing else is left. */
export async function readChange(repository: Repository, request: ChangeRequest): Promise<Reading> {
  const { graph } = repository.snapshot;
  const root = repository.checkout?.root;
  const diffs = await diffsOf(repository, request);
  const { files: paths = [], symbols = [], suppose = [] } = request;
  if (diffs.length + paths.length + symbols.length + suppose.length === 0) {
    throw new AftershockError(
      'invalid_request',
      'The request holds no change. Give `files`, `symbols`, `diff`, `base` or `suppose`.',
    );
  }

  const files: FileReading[] = [];
  const limits: Warning[] = [];
  for (const diff of diffs) {
    const { readDiff, readPathsOf } = await import('./read-diff.ts');
    // One who gives refs cannot make their diff smaller, so it is not refused.
    const byPaths = diff !== request.diff && hasTooManyLines(diff);
    if (byPaths)
      limits.push({
        code: 'diff_too_large',
        message: `The change has more than ${MOST_LINES.toLocaleString('en-US')} lines, so each of its files counts as changed all through.`,
      });
    for (const file of await (byPaths ? readPathsOf : readDiff)(repository, diff)) files.push(file);
  }
  const errors: AftershockError[] = [];
  for (const supposition of suppose) {
    const { readSupposed } = await import('./suppose.ts');
    try {
      for (const file of await readSupposed(repository, supposition)) files.push(file);
    } catch (error) {
      if (!(error instanceof AftershockError) || !/^(?:unknown|ambiguous)_/.test(error.code)) throw error;
      errors.push(error);
    }
  }
  const inDiff = new Set(files.flatMap(({ oldPath, newPath }) => [oldPath, newPath]));

  let unexplained = 0;
  const attempt = <Found>(find: () => Found): Found[] => {
    try {
      return [find()];
    } catch (error) {
      if (!(error instanceof AftershockError)) throw error;
      errors.push(error);
      return [];
    }
  };
  const skip = () => {
    unexplained += 1;
    return [];
  };
  const named = paths.flatMap((input) => {
    const found = findFile(graph, input, root) ?? filesUnder(graph, input, root);
    if (found.length > 0 || inDiff.has(normalizePath(input, root))) return found;
    return errors.length < MOST_EXPLAINED ? attempt(() => requireFile(graph, input, root)) : skip();
  });
  // The diff of a file says more than its name does.
  for (const path of new Set(named)) if (!inDiff.has(path)) files.push(namedFile(graph, path));

  const nodes = symbols.flatMap((input) =>
    errors.length < MOST_EXPLAINED || findSymbols(graph, input, root).length > 0
      ? attempt(() => requireSymbol(graph, input, root))
      : skip(),
  );
  for (const [path, edits] of Map.groupBy(namedEdits(graph, [...new Set(nodes)]), (edit) => edit.path)) {
    files.push({
      path,
      status: 'modified',
      nodes: edits.flatMap(({ node }) => node ?? []),
      symbols: edits,
      whole: false,
    });
  }

  if (errors[0] && files.length === 0) throw errors[0];
  const warnings = errors.slice(0, MOST_EXPLAINED).map(({ code, message, suggestions }) => ({
    code,
    message: `${message}${suggestions.length > 0 ? ` Near matches: ${suggestions.slice(0, 5).join(', ')}.` : ''} The answer leaves it out.`,
  }));
  const others = unexplained + errors.length - warnings.length;
  if (others > 0)
    warnings.push({ code: 'not_found', message: `${others} more names are unknown or ambiguous, and left out.` });
  return { files, warnings: [...limits, ...warnings], contracts: contractChanges(graph, files) };
}

/** Each symbol once, under the most telling of its kinds. */
export function changedIn({ files, contracts = [] }: Reading): Changed[] {
  const rank = (kind: Changed['kind']) => (kind === 'comment' ? CHANGE_KINDS.length : CHANGE_KINDS.indexOf(kind));
  const byId = new Map<string, Changed>();
  for (const { path, name, kind, to } of files.flatMap(({ symbols }) => symbols)) {
    const known = byId.get(symbolId(path, name));
    if (known && rank(known.kind) <= rank(kind)) continue;
    byId.set(symbolId(path, name), { path, symbol: name, kind, ...(to && { to: symbolId(to.path, to.name) }) });
  }
  return [...byId.values(), ...changedContracts(contracts)];
}

/** The change as ranking and reviewers see it: each file once. */
export function changeOf({ files }: Reading, { title, author }: ChangeRequest): Change {
  const byPath = new Map<string, ChangedFile>();
  for (const { path, status, nodes, lines } of files) {
    const known = byPath.get(path);
    if (known) known.nodes = [...new Set([...known.nodes, ...nodes])];
    else byPath.set(path, { path, status, nodes, ...(lines && { lines }) });
  }
  return { files: [...byPath.values()], title, author };
}
