import type { Choice } from '../../model/impact.ts';
import { at } from '../../model/sure.ts';
import { filesNamed } from '../lookups.ts';
import type { Output, Toolbox } from '../run.ts';
import { inNames, lookUp, placesNamed } from './look-up.ts';
import type { Question } from './read-question.ts';
import { replaced, type Word } from './words.ts';

/** What words that name no code for certain may mean. */
export interface Doubt {
  words: string;
  choices: Choice[];
  lines: Output<'search_text'>['matches'];
}

const MOST_WORDS = 4;
const MOST_CHOICES = 6;
const MOST_LINES = 8;
/** Tests repeat a topic's words in their names, and would fill a shorter list. */
const SEARCHED_SYMBOLS = 24;
const SEARCHED_LINES = 300;

/** The words that stand together and are likeliest the topic: a verb's object, or else the last that may speak of code. */
function phraseOf(text: string, topic: readonly Word[], ofCode: readonly Word[]): Word[] {
  const runs: Word[][] = [];
  for (const word of topic) {
    const run = runs.at(-1);
    if (run && text.slice(at(run, run.length - 1).end, word.start).trim() === '') run.push(word);
    else runs.push([word]);
  }
  return (
    runs.find((run) => at(run, 0).object) ??
    runs.findLast((run) => run.some((word) => ofCode.includes(word))) ??
    at(runs, runs.length - 1)
  );
}

/** Lines with more of the words first, then those with the rarer word, then source. */
async function linesWith(toolbox: Toolbox, words: readonly string[]): Promise<Doubt['lines']> {
  const found = await Promise.all(words.map((text) => toolbox.call('search_text', { text, limit: SEARCHED_LINES })));
  const lines = found.toSorted((a, b) => a.total - b.total).flatMap(({ matches }) => matches);
  const count = (line: string) => words.filter((word) => line.toLowerCase().includes(word.toLowerCase())).length;
  return [...new Map(lines.map((line) => [`${line.file}:${line.line}`, line])).values()]
    .sort((a, b) => count(b.text) - count(a.text) || Number(!a.symbol) - Number(!b.symbol))
    .slice(0, MOST_LINES);
}

/** Each choice is the same question with a name, written as code, in place of the words in doubt. */
export async function doubtIn(toolbox: Toolbox, { text, doubtful, topic }: Question): Promise<Doubt> {
  const [unknown] = doubtful;
  const phrase = unknown ? [unknown.name] : phraseOf(text, topic, await inNames(toolbox, topic));
  const words = [...new Set([...phrase, ...topic].map((word) => word.text))].slice(0, MOST_WORDS);
  const isAmbiguous = unknown !== undefined && unknown.matches.length > 0;

  async function candidates(): Promise<string[]> {
    if (unknown && (isAmbiguous || unknown.others.length > 0)) return isAmbiguous ? unknown.matches : unknown.others;
    const exact = await Promise.all(phrase.slice(0, MOST_WORDS).map((word) => lookUp(toolbox, word)));
    const places = await Promise.all(words.map((word) => placesNamed(toolbox, word)));
    const names = exact.flatMap(({ matches }) => matches);
    if (names.length > 0 && words.length === 1) return [...names, ...places.flat()];
    const { symbols } = await toolbox.call('semantic_search', { query: words.join(' '), limit: SEARCHED_SYMBOLS });
    const homes = await filesNamed(toolbox, [...new Set(symbols.map(({ file }) => file))]);
    const inTest = ({ file }: { file: string }) => Number(homes.some(({ path, test }) => test && path === file));
    const found = symbols.toSorted((a, b) => inTest(a) - inTest(b)).map(({ id }) => id);
    return [...places.flat().slice(0, 2), ...names.slice(0, 2), ...found];
  }

  const span = { start: at(phrase, 0).start, end: at(phrase, phrase.length - 1).end };
  return {
    words: phrase.map((word) => word.text).join(' '),
    choices: [...new Set(await candidates())]
      .slice(0, MOST_CHOICES)
      .map((name) => ({ name, question: replaced(text, [span], `\`${name}\``) })),
    lines: isAmbiguous ? [] : await linesWith(toolbox, words),
  };
}
