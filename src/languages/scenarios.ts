// Gherkin. Its keywords come in some eighty languages, so any line that is no comment or table may be a step.
import { topic } from '../model/topics.ts';
import type { TopicReader } from './topic-reader.ts';

/** The lines of a feature file that may be steps, in lower case. */
export const SCENARIOS = topic<string[]>('scenarios');

export const isFeature = (path: string): boolean => path.endsWith('.feature');

export const scenarioReader: TopicReader<string[]> = {
  topic: SCENARIOS,
  read({ path, text }) {
    if (!isFeature(path)) return undefined;
    const lines = text
      .toLowerCase()
      .split('\n')
      .map((line) => line.trim());
    const cells = lines.filter((line) => line.startsWith('|')).join(' ');
    // An outline's step takes words from the tables of examples.
    return [
      ...new Set(
        lines.flatMap((line) => (/^(?:[#|@]|$)/.test(line) ? [] : /<.+>/.test(line) ? `${line} ${cells}` : line)),
      ),
    ];
  },
};

/** Parameters, groups, sets, escapes, alternatives and what is optional or repeated. */
const VARIABLE = /\\.|\([^()]*\)|\{[^{}]*\}|\[[^\]]*\]|<\w+>|:\w+|[^\s()]*\/[^\s()]*|\p{L}[?*]/gu;

/**
 * Tells whether a line may be the step that a Cucumber expression, a format or a regular expression describes: it has all
 * the words that the description cannot do without. No pattern of the repository is run.
 */
export function stepMatcher(description: string): (line: string) => boolean {
  let fixed = description.toLowerCase();
  for (let last = ''; last !== fixed; fixed = fixed.replace(VARIABLE, ' ')) last = fixed;
  const words = fixed.includes('|') ? [] : (fixed.match(/\p{L}+/gu) ?? []);
  return (line) => words.every((word) => line.includes(word));
}
