import { rulesOf } from '../../contracts/keys.ts';
import { isDeployment, isProse, isShowcase, isTestData } from '../../languages/file-kinds.ts';
import { languageOf } from '../../languages/paths.ts';
import { isFeature } from '../../languages/scenarios.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { type FileRule, startsInFiles } from './effect.ts';
import { projectWide } from './open-ends.ts';
import { FAR } from './walk/how.ts';
import { surroundingsOf } from './walk/neighbours.ts';
import { verticesAt } from './walk/places.ts';
import type { Start } from './walk/reach.ts';
import { folderReadersOf, type Reader, readersOf } from './walk/readers.ts';
import { loadOf } from './walk/vertices.ts';
import { hasKnownLoader } from './walk/wiring.ts';

/** A string in a variable or at the top of a file may be read as the file loads. */
export function startsAtReaders(graph: Graph, readers: readonly Reader[], note: string): Start[] {
  return readers.flatMap((reader) => {
    const vertices = verticesAt(graph, reader);
    const atLoad = vertices.some((vertex) => vertex < graph.nodeCount && graph.kindOf(vertex) === 'variable');
    return [...vertices, ...(atLoad ? [loadOf(graph, reader.file)] : [])].map((vertex) => ({
      vertex,
      line: reader.line,
      cost: FAR,
      note,
    }));
  });
}

function readersOfData(graph: Graph, path: string): Reader[] {
  const all = [...readersOf(graph, path), ...folderReadersOf(graph, path)];
  const inTests = ({ file }: Reader) => graph.files[file]?.test !== undefined;
  if (isProse(path)) return all.filter((reader) => reader.by === 'name' || (reader.by !== 'any' && inTests(reader)));
  // A folder's bare name is often just a word, so it counts in tests, and where nothing names the file itself.
  const named = all.some(({ by }) => by === 'name');
  return all.filter((reader) => reader.by !== 'folder' || !named || inTests(reader));
}

/** A file that is not source affects the code that imports it or holds its path. If there is none, any test may read it. */
export const dataFile: FileRule = ({ graph }, { path, oldPath = path, newPath = path }) => {
  const note = `may read the file ${path}`;
  const owner = graph.fileIndex(path.replace(/__snapshots__\/(.*)\.snap$/, '$1'));
  if (owner !== graph.fileIndex(path) && owner >= 0) return { starts: startsInFiles(graph, [owner], note) };

  const readers = [...new Set([oldPath, newPath])].flatMap((name) => readersOfData(graph, name));
  const importers = graph.importersOf(path).map(({ importer }) => graph.fileIndex(importer));
  const starts = [...startsInFiles(graph, importers, note), ...startsAtReaders(graph, readers, note)];
  const declared = graph.nodesIn(path).filter((node) => rulesOf(graph.symbol(node).name).namedInCode);
  if (declared.some((node) => graph.edgesTo(node).length > 0))
    return { starts: [...starts, ...declared.map((vertex) => ({ vertex, note: 'is declared in a changed file' }))] };
  if (graph.file(path) && !isProse(path))
    starts.push({ vertex: loadOf(graph, graph.fileIndex(path)), cost: isFeature(path) ? 0 : FAR });
  if (isProse(path) || isShowcase(path) || isFeature(path)) return { starts, inert: true };

  // That a test names a file of the product does not tell what in the product reads it.
  const tells = ({ by, file }: Reader) => by === 'name' && (isTestData(path) || !graph.files[file]?.test);
  const module = graph.node(symbolId(path, MODULE));
  const isLoaded = module !== undefined && graph.edgesTo(module).some(({ relation }) => relation === 'loads');
  if (importers.length > 0 || isLoaded || readers.some(tells)) return { starts };
  if (graph.file(path) ? hasKnownLoader(graph, graph.fileIndex(path)) : isDeployment(path)) return { starts };
  // Fixtures that nothing names are listed from their folder, by the tests nearest to it.
  const near = isTestData(path) ? surroundingsOf(graph, { path }, 'folder') : undefined;
  if (near) return { starts: [...starts, ...startsInFiles(graph, near.tests, note)] };
  if (graph.nodesIn(path).some((node) => rulesOf(graph.symbol(node).name).ambient)) {
    const wide = projectWide(graph, { path }, 'run_all', `${path} sets variables that any code may read`);
    return { everything: wide.everything, starts: [...starts, ...(wide.starts ?? [])] };
  }
  const cause = languageOf(path)
    ? `${path} is in a language that has no parser here`
    : `The graph cannot see what reads ${path}`;
  const wide = projectWide(graph, { path }, languageOf(path) ? 'unsupported_language' : 'unseen_file', cause);
  return { ...wide, starts: [...starts, ...(wide.starts ?? [])] };
};
