import { wordAt } from '../../model/words.ts';

const UNCHANGED = { defined: 0, missed: 0 };

/** Counts the unresolved uses whose name some symbol has, as the files that define and use names come and go. */
export class WordTally {
  readonly #changes = new Map<number, { defined: number; missed: number }>();

  add(side: 'defined' | 'missed', words: Int32Array, sign: 1 | -1): void {
    for (const word of words) {
      let counts = this.#changes.get(word);
      if (!counts) this.#changes.set(word, (counts = { defined: 0, missed: 0 }));
      counts[side] += sign;
    }
  }

  /** Applies the changes to a list of triples: a word, how many symbols have it, and how many unresolved uses. */
  appliedTo(stored: Int32Array): { triples: Int32Array; unresolved: number } {
    const changes = new Map(this.#changes);
    const triples = new Int32Array(stored.length + 3 * changes.size);
    let [length, unresolved] = [0, 0];
    function put(word: number, defined: number, missed: number): void {
      if (defined > 0) unresolved += missed;
      if (defined + missed === 0) return;
      triples[length++] = word;
      triples[length++] = defined;
      triples[length++] = missed;
    }
    for (let at = 0; at < stored.length; at += 3) {
      const word = wordAt(stored, at);
      const { defined, missed } = changes.get(word) ?? UNCHANGED;
      changes.delete(word);
      put(word, wordAt(stored, at + 1) + defined, wordAt(stored, at + 2) + missed);
    }
    for (const [word, { defined, missed }] of changes) put(word, defined, missed);
    return { triples: triples.subarray(0, length), unresolved };
  }
}
