// What frameworks do, as their plug-ins in src/languages describe it by signs.
import { posix } from 'node:path';
import { isDeployment } from '../../../languages/file-kinds.ts';
import { conventionsOf } from '../../../languages/paths.ts';
import { SCENARIOS, stepMatcher } from '../../../languages/scenarios.ts';
import type { Sign } from '../../../languages/signs.ts';
import { SPELLED } from '../../../languages/spelled.ts';
import { remembered, rememberIn } from '../../../model/derive/tables.ts';
import { folderOf } from '../../../model/folder-of.ts';
import { type Graph, type GraphSymbol, MODULE, type NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { lastWord } from '../../../model/symbol-id.ts';
import { ancestorsOf } from '../../graph/family.ts';
import { projectsOf } from '../../graph/projects.ts';
import { type Add, HOW, type How, MOST_OWN_STEPS } from './how.ts';
import { placesNaming } from './mentioned.ts';
import { addNeighbours } from './neighbours.ts';
import { asksFor, type PlacedSign, signsIn, vertexOf, verticesAt } from './places.ts';
import { askingOf, loadOf } from './vertices.ts';

const variantsOf = (graph: Graph, file: number, symbol: string) =>
  signsIn(graph, file, 'variant').flatMap((sign) => (sign.symbol === symbol ? (sign.texts ?? []) : []));

/** A fixture serves the tests below it. */
function scopeOf(graph: Graph, file: number): string {
  const { test, path = '' } = graph.files[file] ?? {};
  return test && conventionsOf(graph.files[file]).audienceOf?.(path, test)?.within === 'below' ? folderOf(path) : '';
}

/** The places that ask for what a file offers. `variants` limit the offer. */
export function askersOf(graph: Graph, file: number, { key }: Sign, variants: readonly string[] = []): PlacedSign[] {
  const [meets, scope] = [projectsOf(graph).meeting(file), scopeOf(graph, file)];
  // An expression such as `!cloud` is not worked out.
  const limited =
    variants.length > 0 &&
    variants.every((name) => /^[\w-]+$/.test(name)) &&
    asksFor(graph, 'any variant').length === 0;
  return asksFor(graph, String(key)).filter((ask) => {
    const active = limited ? variantsOf(graph, ask.file, ask.symbol) : [];
    return (
      meets(ask.file) &&
      at(graph.files, ask.file).path.startsWith(scope) &&
      (active.length === 0 || active.some((name) => variants.includes(name)))
    );
  });
}

/** The templates that name a tag or a filter, also by a name that its decorator gives it, or else load its file. */
function addTemplates(graph: Graph, add: Add, { name, path, line }: GraphSymbol, { line: defined }: Sign): void {
  const { words = [], paths = [] } = graph.topicOf(SPELLED, path) ?? {};
  const aliases = [...words, ...paths].flatMap(([word, ...lines]) =>
    lines.some((one) => line <= one && one < defined) ? word : [],
  );
  const named = [name, ...aliases].flatMap((word) => placesNaming(graph, word));
  const { of, meeting } = projectsOf(graph);
  const meets = meeting(graph.fileIndex(path));
  const rivals = graph.named(name).map((node) => graph.fileIndexOf(node));
  const served = new Set(rivals.filter((file) => offersOf(graph, file, name).length > 0).map(of));
  for (const place of named.length > 0 ? named : placesNaming(graph, posix.parse(path).name)) {
    // A separate project with a tag of this name uses its own.
    if (!meets(place.file) && served.has(of(place.file))) continue;
    for (const vertex of verticesAt(graph, place)) add(vertex, HOW.wired, place.line);
  }
}

const offersOf = (graph: Graph, file: number, name: string) =>
  signsIn(graph, file, 'offer').filter((sign) => sign.symbol === name);

/** The offers of a symbol that some place must ask for, and all that decides which places do. */
function askedOffersOf(graph: Graph, node: NodeId) {
  const [file, { name }] = [graph.fileIndexOf(node), graph.symbol(node)];
  const offers = offersOf(graph, file, name).filter(({ key }) => key !== 'all' && key !== 'templates');
  const variants = variantsOf(graph, file, name);
  const key = JSON.stringify([
    projectsOf(graph).of(file),
    scopeOf(graph, file),
    variants,
    offers.map((one) => one.key),
  ]);
  return { file, offers, variants, key };
}

const asksByKey = remembered((graph) =>
  rememberIn(graph, (_key: string, first: NodeId) => {
    const { file, offers, variants } = askedOffersOf(graph, first);
    return { first, asks: offers.flatMap((offer) => askersOf(graph, file, offer, variants)) };
  }),
);
const asksOf = (graph: Graph, node: NodeId) => asksByKey(graph)(askedOffersOf(graph, node).key, node);

function addAsks(graph: Graph, add: Add, asks: readonly PlacedSign[], how: How): void {
  for (const ask of asks) add(vertexOf(graph, ask), how, ask.line);
}

/** The steps of the vertex that a symbol shares with those that offer the same. */
export const addSharedAsks = (graph: Graph, add: Add, node: NodeId): void =>
  addAsks(graph, add, asksOf(graph, node).asks, HOW.shared);

/** From a symbol, or the loading of a file, to the tests for which a framework runs it. Tells whether one does. */
export function addOffers(graph: Graph, add: Add, file: number, symbol?: GraphSymbol): boolean {
  const offers = offersOf(graph, file, symbol?.name ?? MODULE);
  for (const offer of offers) {
    if (offer.key === 'all') addNeighbours(graph, add, file, HOW.wired, 'project');
    else if (!symbol) addAsks(graph, add, askersOf(graph, file, offer, variantsOf(graph, file, MODULE)), HOW.wired);
    else if (offer.key === 'templates') addTemplates(graph, add, symbol, offer);
  }
  if (symbol && offers.length > 0) {
    const { first, asks } = asksOf(graph, symbol.node);
    if (asks.length > MOST_OWN_STEPS) add(askingOf(graph, first), HOW.wired);
    else addAsks(graph, add, asks, HOW.wired);
  }
  return offers.length > 0;
}

/** Whether it is known what loads a file that no code names: a framework that some test starts, or only a deployment. */
export const hasKnownLoader = (graph: Graph, file: number): boolean =>
  isDeployment(at(graph.files, file).path) ||
  signsIn(graph, file, 'offer').some((offer) => askersOf(graph, file, offer).length > 0);

/** Whether a framework loads this file for every test, so that loading it says nothing of what a test does. */
export const isAlwaysLoaded = (graph: Graph, file: number): boolean =>
  signsIn(graph, file, 'offer').some(({ key, symbol }) => key === 'all' && symbol === MODULE);

/** Whether code that the graph does not hold may call this member: it has an outside base that may know its name. */
export function isHook(graph: Graph, type: NodeId, member: Pick<GraphSymbol, 'kind' | 'name'>): boolean {
  return [type, ...ancestorsOf(graph, type)].some((node) => {
    const { name, extendsOutside } = graph.symbol(node);
    const hooks = signsIn(graph, graph.fileIndexOf(node), 'hooks').find(({ symbol }) => symbol === name)?.key;
    if (hooks === undefined) return extendsOutside;
    return !['method', 'property'].includes(member.kind) || new RegExp(hooks).test(lastWord(member.name));
  });
}

const featuresOf = (graph: Graph, file: number) => {
  const meets = projectsOf(graph).meeting(file);
  return [...graph.filesWith(SCENARIOS)].filter(([path]) => meets(graph.fileIndex(path)));
};

/** To the features with a step that these definitions may serve. */
export function addScenarios(graph: Graph, add: Add, definitions: readonly PlacedSign[]): void {
  for (const { file, texts = [] } of definitions) {
    const fits = stepMatcher(texts.join(' '));
    const features = featuresOf(graph, file);
    const own = features.filter(([, lines]) => lines.some(fits));
    // Another step may run one that no feature names.
    for (const [path] of own.length > 0 ? own : features) add(loadOf(graph, graph.fileIndex(path)), HOW.wired);
  }
}

/** The runner of features loads every file of steps, and the hooks beside them. A test may in turn run the features. */
export function addFeatureLoads(graph: Graph, add: Add, file: number): void {
  const { path, language, test } = at(graph.files, file);
  if (graph.topicOf(SCENARIOS, path)) {
    const ask: Sign = { kind: 'offer', key: 'features', symbol: MODULE, line: 1, endLine: 1 };
    for (const runner of askersOf(graph, file, ask)) add(vertexOf(graph, runner), HOW.wired, runner.line);
  } else if (language && test !== 'test' && (isGlue(graph, file) || signsIn(graph, file, 'step').length > 0)) {
    for (const [feature] of featuresOf(graph, file)) add(loadOf(graph, graph.fileIndex(feature)), HOW.setsUp);
  }
}

/** Source that is loaded for features by where it lies. */
export const isGlue = (graph: Graph, file: number): boolean =>
  graph.filesWith(SCENARIOS).size > 0 &&
  /(?:^|\/)features\/(?:support\/|environment\.)/.test(at(graph.files, file).path);
