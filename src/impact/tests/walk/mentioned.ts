import { standsApart } from '../../../languages/file-kinds.ts';
import { familyOf } from '../../../languages/paths.ts';
import { SPELLED } from '../../../languages/spelled.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph, GraphSymbol } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { lastWord } from '../../../model/symbol-id.ts';
import { projectsOf } from '../../graph/projects.ts';
import { DISTINCTIVE } from '../../graph/unresolved.ts';
import { type Add, HOW } from './how.ts';
import { holdsLine, type Place, signsIn, vertexOf, verticesAt } from './places.ts';
import { examplesOf } from './test-cases.ts';
import { loadOf, ownTestsOf } from './vertices.ts';

const wordsOf = derived((graph: Graph) => {
  const [places, examples] = [new Map<string, Place[]>(), new Map<string, Place[]>()];
  const note = (list: typeof places, word: string, place: Place) =>
    list.get(word)?.push(place) ?? list.set(word, [place]);
  for (const [path, { words = [] }] of graph.filesWith(SPELLED)) {
    const file = graph.fileIndex(path);
    for (const [word, ...lines] of words) for (const line of lines) note(places, word, { file, line });
  }
  for (const { file, line, texts = [] } of [...examplesOf(graph).values()].flat()) {
    for (const word of new Set(texts.join().match(/[\p{L}_][\p{L}\d_]*/gu))) note(examples, word, { file, line });
  }
  const patterns = [...places.keys()]
    .filter((word) => word.includes('*'))
    .map((word) => [word, word.split('*')] as const);
  return { places, examples, patterns };
});

/** The places that hold a word in a string, in a template or in source that is not parsed. */
export const placesNaming = (graph: Graph, word: string): readonly Place[] => wordsOf(graph).places.get(word) ?? [];

/** Templates and serializers say `firstName` for `getFirstName`. */
const propertyOf = (word: string) =>
  /^(?:get|is)(?=[A-Z])/.test(word)
    ? word.replace(/^(?:get|is)(.)/, (_, first: string) => first.toLowerCase())
    : undefined;

const DATA = new Set(['field', 'property', 'variable']);

function isNearLookup(graph: Graph, place: Place): boolean {
  const [vertex] = verticesAt(graph, place);
  return signsIn(graph, place.file, 'lookup').some(
    (sign) => holdsLine(sign, place.line) || vertexOf(graph, sign) === vertex,
  );
}

/** From a symbol to the text outside the graph that names it, or computes a name like its own. */
export function addMentions(graph: Graph, add: Add, { node, name }: GraphSymbol, used: boolean): void {
  const { examples, patterns } = wordsOf(graph);
  const [word, home, isMember] = [lastWord(name), graph.fileIndexOf(node), name.includes('.')];
  const family = familyOf(at(graph.files, home).language);
  const meets = projectsOf(graph).meeting(home);
  const isExample = (file: number) => standsApart(at(graph.files, file).path);
  const computed = patterns.flatMap(([pattern, parts]) =>
    word.startsWith(at(parts, 0)) &&
    word.endsWith(at(parts, parts.length - 1)) &&
    parts.every((part) => word.includes(part))
      ? pattern
      : [],
  );
  const isData = graph.named(word).some((namesake) => DATA.has(graph.kindOf(namesake)));
  const named = new Set([word, propertyOf(word) ?? []].flat().flatMap((text) => placesNaming(graph, text)));
  for (const place of [...named, ...computed.flatMap((pattern) => placesNaming(graph, pattern))]) {
    const { language } = at(graph.files, place.file);
    // A template gets a function only by being handed it, which the graph shows.
    if (!meets(place.file) || (language ? familyOf(language) !== family : !isMember)) continue;
    // With other uses to explain it, a common word or a field's name counts only beside the lookup itself.
    const isTelling = !used || place.line === 0 || !named.has(place) || (DISTINCTIVE.test(word) && !isData);
    if (!isTelling && !isNearLookup(graph, place)) continue;
    // The product finds an example only for those who load that.
    const gate = isExample(home) && !isExample(place.file) ? loadOf(graph, home) : undefined;
    for (const vertex of verticesAt(graph, place)) add(vertex, isMember ? HOW.mentioned : HOW.named, place.line, gate);
  }
  for (const { file, line } of examples.get(word) ?? []) {
    const { language } = at(graph.files, file);
    if (!meets(file) || (language && familyOf(language) !== family)) continue;
    add(ownTestsOf(graph, file), isMember && file !== home ? HOW.guessed : HOW.uses, line);
  }
}
