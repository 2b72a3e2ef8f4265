// What of an answer is worth a reader's time. The text, the terminal, the page and the comment all follow this.
import type { Break, GraphAnswer, RankedFile } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';

/** A diff is told that it may lack a file only where that is more likely than not. */
const LIKELY = 0.5;
/** One who names a file is asking what goes with it, and can use a weaker hint. */
const WORTH_A_LOOK = 0.25;

export interface SortedBreaks {
  /** They no longer fit. */
  willBreak: Break[];
  /** They have a name that the change takes away, with no proof that it is the same thing. */
  sameName: Break[];
  /** They use what changed, and still fit. */
  uses: Break[];
}

export function sortBreaks({ breaks, changed }: Pick<GraphAnswer, 'breaks' | 'changed'>): SortedBreaks {
  const gone = new Set(
    changed.flatMap(({ path, symbol, kind }) =>
      kind === 'removed' || kind === 'renamed' ? symbolId(path, symbol) : [],
    ),
  );
  const kindOf = ({ misfit, textual, confidence, uses }: Break) =>
    misfit ? 'willBreak' : textual || (confidence === 'guessed' && gone.has(uses)) ? 'sameName' : 'uses';
  const news = breaks.filter(({ misfit, routine }) => misfit || !routine);
  return { willBreak: [], sameName: [], uses: [], ...Object.groupBy(news, kindOf) };
}

type Ranked = Pick<GraphAnswer, 'files' | 'companions' | 'breaks' | 'changed' | 'editJudged'>;

/** The files that probably need an edit too, likeliest first, without those that are told as broken. */
export function likelyFiles({ files, companions, breaks, changed, editJudged }: Ranked): RankedFile[] {
  if (changed.every(({ kind }) => kind === 'comment')) return [];
  const broken = new Set(breaks.flatMap(({ file, misfit }) => (misfit ? file : [])));
  const least = editJudged === false ? WORTH_A_LOOK : LIKELY;
  return [...files, ...companions]
    .filter(({ path, probability }) => probability >= least && !broken.has(path))
    .sort((a, b) => b.probability - a.probability);
}

/** False when all is well, so that a pull request needs no comment. */
export const needsAttention = (answer: Ranked & Pick<GraphAnswer, 'risk'>): boolean =>
  answer.risk.level !== 'low' || sortBreaks(answer).sameName.length > 0 || likelyFiles(answer).length > 0;
