// A commit's title is the query, and the production symbols that the commit then edited are the right answers.
import { changeFor, diffRequest } from '../../src/evals/ask.ts';
import { searchByWords } from '../../src/search/search-by-words.ts';
import { searchSymbols } from '../../src/search/search-symbols.ts';

const RESULTS = 10;

/** Whether each way of searching has a right symbol among its results, as 100 or 0. Nothing if there is none to find. */
export async function searchCase(repository, root, { sha, seed, expected }) {
  const { snapshot } = repository;
  const { graph } = snapshot;
  const paths = [seed, ...expected].filter((path) => !graph.file(path).test);
  if (paths.length === 0) return undefined;
  const { files, title } = await changeFor(repository, await diffRequest(root, sha, paths));
  const edited = files.flatMap(({ nodes }) => nodes).filter((node) => graph.kindOf(node) !== 'module');
  if (edited.length === 0) return undefined;
  const hit = (nodes) => (nodes.some((node) => edited.includes(node)) ? 100 : 0);
  return {
    words: hit((await searchByWords(snapshot, title, RESULTS)).map(({ symbol }) => symbol.node)),
    vectors: hit((await repository.nearest(title, RESULTS)).map(({ symbol }) => graph.node(symbol))),
    fused: hit((await searchSymbols(repository, title, RESULTS)).map(({ symbol }) => symbol.node)),
  };
}
