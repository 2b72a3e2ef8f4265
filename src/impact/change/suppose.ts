import { posix } from 'node:path';
import { toLines } from '../../diff/apply-patch.ts';
import type { FileEdit } from '../../diff/patch.ts';
import { conventionsOf } from '../../languages/paths.ts';
import { AftershockError } from '../../model/errors.ts';
import { type Graph, type GraphSymbol, MODULE } from '../../model/graph.ts';
import type { Supposition } from '../../model/impact.ts';
import { type OutlineSymbol, type Signature, signaturesOf } from '../../model/outline.ts';
import type { Repository } from '../../model/repository.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { filesUnder, findFile, normalizePath, requireFile } from '../../search/find-file.ts';
import { findSymbols, requireSymbol } from '../../search/find-symbol.ts';
import { readEdits } from './read-diff.ts';
import type { FileReading, SymbolEdit } from './reading.ts';

const refusal = ({ edit }: Supposition, target: string, cause: string) =>
  new AftershockError('invalid_request', `"${edit}" cannot be supposed of ${target}: ${cause}.`);

function outlined(graph: Graph, symbol: GraphSymbol): OutlineSymbol {
  return { ...symbol, signatures: signaturesOf(graph, symbol), head: '', body: '' };
}

/** The new parameter is required, so it goes before the first that is not. */
function withParameter(signature: Signature, name = 'parameter'): Signature {
  const at = signature.findIndex(({ required }) => !required);
  const passing = signature.some((one) => one.passing === 'either') ? 'either' : 'positional';
  return signature.toSpliced(at < 0 ? signature.length : at, 0, { name, required: true, passing });
}

function editsOf(graph: Graph, symbol: GraphSymbol, supposition: Supposition): SymbolEdit[] {
  const { edit, to } = supposition;
  const { path, name, id } = symbol;
  const inside = graph
    .nodesIn(path)
    .map((node) => graph.symbol(node))
    .filter((one) => one.name.startsWith(`${name}.`));
  const edited = (kind: SymbolEdit['kind'], one: GraphSymbol) => {
    return { kind, path, name: one.name, node: one.node, before: outlined(graph, one) };
  };
  if (edit === 'delete') return [symbol, ...inside].map((one) => edited('removed', one));
  if (edit === 'rename') {
    const newName = to && name.slice(0, -lastWord(name).length) + lastWord(to);
    if (newName === name) throw refusal(supposition, id, 'it has that name already');
    return [{ ...edited('renamed', symbol), ...(newName && { to: { path, name: newName } }) }];
  }
  const builder = inside.find((one) => one.kind === 'constructor' && graph.outerOf(one.node) === symbol.node);
  const change = edited('signature', (edit === 'add_parameter' && builder) || symbol);
  const { before } = change;
  if (before.signatures.length === 0) throw refusal(supposition, id, `a ${symbol.kind} has no parameters of its own`);
  if (edit === 'add_parameter')
    return [
      {
        ...change,
        after: { ...before, signatures: before.signatures.map((one) => withParameter(one, to)), head: edit },
      },
    ];
  if (before.promise) throw refusal(supposition, id, 'it is asynchronous already');
  if (!conventionsOf(graph.file(path)).calls?.promises || !['function', 'method'].includes(symbol.kind))
    throw refusal(supposition, id, `its language has no asynchronous ${symbol.kind}`);
  return [{ ...change, after: { ...before, promise: true } }];
}

async function fileEdits({ snapshot }: Repository, paths: string[], place: string, supposition: Supposition) {
  const { edit, to } = supposition;
  if (edit !== 'delete' && edit !== 'rename') throw refusal(supposition, place, 'name a function in it');
  const { dir, name, ext } = posix.parse(place);
  const named = to === undefined ? `${name}_renamed${ext}` : normalizePath(to);
  const newPlace = named.includes('/') ? named.replace(/\/$/, '') : posix.join(dir, named);
  if (edit === 'rename' && newPlace === place) throw refusal(supposition, place, 'it has that name already');
  const patch = { exactPaths: true, copy: false, opaque: false, modeChanged: false };
  return [...(await snapshot.texts(paths))].map(([oldPath, text]): FileEdit => {
    const newPath = edit === 'rename' ? newPlace + oldPath.slice(place.length) : undefined;
    const hunks = newPath ? [] : [{ oldStart: 0, newStart: 0, lines: toLines(text).map((line) => `-${line}`) }];
    return { oldPath, newPath, opaque: false, patches: [{ ...patch, oldPath, newPath, hunks }] };
  });
}

/** Reads an edit that is only imagined as if a diff had made it. Its target is a file, a symbol or a folder. */
export async function readSupposed(repository: Repository, supposition: Supposition): Promise<FileReading[]> {
  const [{ graph }, root, { target }] = [repository.snapshot, repository.checkout?.root, supposition];
  const ofFiles = async (paths: string[], place: string) =>
    readEdits(repository, await fileEdits(repository, paths, place, supposition));
  const file = findFile(graph, target, root);
  if (file !== undefined) return ofFiles([file], file);
  if (findSymbols(graph, target, root).length === 0) {
    const below = filesUnder(graph, target, root);
    if (below.length > 0) return ofFiles(below, normalizePath(`${target}/`, root).slice(0, -1));
    if (/[/\\]/.test(target) && !/#|:\d/.test(target)) requireFile(graph, target, root);
  }
  const symbol = graph.symbol(requireSymbol(graph, target, root));
  const { path } = symbol;
  if (symbol.name === MODULE) return ofFiles([path], path);
  const symbols = editsOf(graph, symbol, supposition);
  const nodes = symbols.flatMap(({ node }) => node ?? []);
  return [{ path, status: 'modified', nodes, symbols, whole: false, supposed: true }];
}
