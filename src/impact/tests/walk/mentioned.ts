import { familyOf } from '../../../languages/paths.ts';
import { type Sign, SIGNS } from '../../../languages/signs.ts';
import { SPELLED } from '../../../languages/spelled.ts';
import { compared, indexed, remembered, rememberIn } from '../../../model/derive/tables.ts';
import type { Graph, GraphSymbol, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { lastWord } from '../../../model/symbol-id.ts';
import { projectsOf } from '../../graph/projects.ts';
import { DISTINCTIVE } from '../../graph/unresolved.ts';
import { asideGate } from './gates.ts';
import { type Add, HOW, MOST_OWN_STEPS } from './how.ts';
import { holdsLine, type Place, signsIn, vertexOf, verticesAt } from './places.ts';
import { runsExamples } from './test-cases.ts';
import { lookupsOf, mentionsOf, ownTestsOf } from './vertices.ts';

/** The places that hold a word in a string, in a template or in source that is not parsed. */
export const placesNaming = indexed(
  'words',
  SPELLED,
  ({ words = [] }, file, add: (word: string, at: Place) => void) => {
    for (const [word, ...lines] of words) for (const line of lines) add(word, { file, line });
  },
);

const examplesNaming = indexed<Sign[], Place & Pick<Sign, 'key'>>('examples', SIGNS, (signs, file, add) => {
  for (const { kind, key, line, texts = [] } of signs) {
    if (kind !== 'example') continue;
    for (const word of new Set(texts.join().match(/[\p{L}_][\p{L}\d_]*/gu))) add(word, { file, line, key });
  }
});

/** The words that stand for computed names, in parts. */
const namePatternsOf = compared('name-patterns', (graph) => {
  const patterns = new Set<string>();
  for (const { words = [] } of graph.filesWith(SPELLED).values()) {
    for (const [word] of words) if (word.includes('*')) patterns.add(word);
  }
  return [...patterns].map((word) => word.split('*'));
});

const patternsFitting = remembered((graph, word: string) =>
  namePatternsOf(graph)
    .filter((parts) => word.startsWith(at(parts, 0)) && word.endsWith(at(parts, parts.length - 1)))
    .flatMap((parts) => (parts.every((part) => word.includes(part)) ? parts.join('*') : [])),
);

/** Templates and serializers say `firstName` for `getFirstName`. */
const propertyOf = (word: string) =>
  /^(?:get|is)(?=[A-Z])/.test(word)
    ? word.replace(/^(?:get|is)(.)/, (_, first: string) => first.toLowerCase())
    : undefined;

const DATA = new Set(['field', 'property', 'variable']);

const lookupsIn = remembered((graph, file: number) => {
  const signs = signsIn(graph, file, 'lookup');
  return { signs, vertices: new Set(signs.map((sign) => vertexOf(graph, sign))) };
});

function isNearLookup(graph: Graph, place: Place): boolean {
  const { signs, vertices } = lookupsIn(graph, place.file);
  if (signs.length === 0) return false;
  return signs.some((sign) => holdsLine(sign, place.line)) || vertices.has(at(verticesAt(graph, place), 0));
}

/** What the places that may mean a symbol depend on. */
function searchOf(graph: Graph, node: NodeId) {
  const [{ name }, home] = [graph.symbol(node), graph.fileIndexOf(node)];
  const [word, isMember, family] = [lastWord(name), name.includes('.'), familyOf(at(graph.files, home).language)];
  const property = propertyOf(word);
  // A template's context may be made from an object's data, but not from its methods.
  const variable = property ?? (graph.kindOf(node) === 'method' ? undefined : word);
  const spellings = [word, property ?? [], variable ? `${variable}.` : []].flat();
  const key = `${projectsOf(graph).of(home)} ${family} ${isMember} ${spellings.join()}`;
  return { word, spellings, home, isMember, family, key };
}

const placesByKey = remembered((graph) =>
  rememberIn(graph, (_key: string, first: NodeId) => {
    const { word, spellings, home, isMember, family } = searchOf(graph, first);
    const meets = projectsOf(graph).meeting(home);
    const placesOf = (texts: string[]) =>
      texts
        .flatMap((text) => placesNaming(graph, text))
        .filter(({ file }) => {
          const { language } = at(graph.files, file);
          // A template gets a function only by being handed it, which the graph shows.
          return meets(file) && (language ? familyOf(language) === family : isMember);
        });
    const [named, computed] = [placesOf(spellings), placesOf(patternsFitting(graph, word))];
    const sure = named.filter((place) => place.line === 0 || isNearLookup(graph, place));
    return { first, all: [...named, ...computed], sure: [...sure, ...computed] };
  }),
);

/** The steps of the vertex that a symbol shares with its namesakes. */
export function addSharedMentions(graph: Graph, add: Add, node: NodeId, which: 'all' | 'sure'): void {
  for (const place of placesByKey(graph)(searchOf(graph, node).key, node)[which]) {
    for (const vertex of verticesAt(graph, place)) add(vertex, HOW.shared, place.line);
  }
}

const isNameOfData = remembered((graph, word: string) =>
  graph.named(word).some((node) => DATA.has(graph.kindOf(node))),
);

/** From a symbol to the text outside the graph that names it, or computes a name like its own. */
export function addMentions(graph: Graph, add: Add, { node }: GraphSymbol, used: boolean): void {
  const { word, home, isMember, family, key: search } = searchOf(graph, node);
  const { first, all, sure } = placesByKey(graph)(search, node);
  const meets = projectsOf(graph).meeting(home);
  // With other uses to explain it, a common word or a field's name counts only beside the lookup itself.
  const isTelling = all.length === sure.length || !used || (DISTINCTIVE.test(word) && !isNameOfData(graph, word));
  const [places, sharedOf] = isTelling ? [all, mentionsOf] : [sure, lookupsOf];
  const isShared = places.length > MOST_OWN_STEPS;
  const how = isMember ? HOW.mentioned : HOW.named;
  const gate = isMember ? undefined : asideGate(graph, home);
  if (isShared) add(sharedOf(graph, first), how, undefined, gate);
  for (const place of isShared ? [] : places) {
    for (const vertex of verticesAt(graph, place)) add(vertex, how, place.line, gate);
  }
  for (const { file, line, key } of examplesNaming(graph, word)) {
    const { language } = at(graph.files, file);
    if (!runsExamples(graph, key) || !meets(file) || (language && familyOf(language) !== family)) continue;
    add(ownTestsOf(graph, file), isMember && file !== home ? HOW.guessed : HOW.uses, line);
  }
}
