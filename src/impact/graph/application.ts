import { prefixOf } from '../../contracts/keys.ts';
import { isDeployment, isShowcase } from '../../languages/file-kinds.ts';
import { derived } from '../../model/derived.ts';
import type { Graph } from '../../model/graph.ts';

/** A library may serve a page or two of its own, such as its metrics. */
const FEWEST_ROUTES = 3;

/** Whether the repository is run and not imported: it serves routes, and says how to deploy it. */
export const isApplication = derived((graph: Graph): boolean => {
  const own = graph.files.filter(({ path, test }) => !test && !isShowcase(path));
  if (!own.some(({ path }) => isDeployment(path))) return false;
  const contracts = own.flatMap(({ path }) => graph.nodesIn(path).filter((node) => graph.kindOf(node) === 'contract'));
  return contracts.filter((node) => prefixOf(graph.symbol(node).name) === 'http').length >= FEWEST_ROUTES;
});
