import { wordAt, WordList } from '../../../model/words.ts';
import { isFirstOnly, STEP, type StepTable } from './step-table.ts';

/** The mark of a vertex that has not been met. Those below it are in use during a search, and those above mean "done". */
export const UNMET = -1;
/** A step is looked at twice: for where it leads, and for its gate. */
const HALF = STEP.gate - STEP.to;

/**
 * Gives each circle of vertices upstream of `roots`, after all that it leads to. A vertex on no circle comes alone. `visit`
 * must mark them as done. This is Gabow's search for strongly connected components.
 */
export function visitCircles(
  table: StepTable,
  marks: Int32Array,
  roots: Iterable<number>,
  steps: 'all' | 'ungated',
  visit: (members: Int32Array) => void,
): void {
  /** The vertices that are not done, and the places in that list at which a circle may begin. */
  const [open, firsts] = [new WordList(), new WordList()];
  /** In twos: a vertex on the way from the root, and the next word of its steps to look at. */
  const path = new WordList();
  const stride = steps === 'all' ? HALF : STEP.width;

  function enter(vertex: number): void {
    path.push(vertex);
    path.push(table.startOf(vertex));
    marks[vertex] = UNMET - 1 - open.length;
    firsts.push(open.length);
    open.push(vertex);
  }

  /** Enters the next vertex that the last one leads to, if there is one. */
  function goesOn(vertex: number): boolean {
    const { words } = table.steps;
    for (let at = wordAt(path.words, path.length - 1), end = table.endOf(vertex); at < end; at += stride) {
      const next = wordAt(words, at);
      const mark = next < 0 ? 0 : wordAt(marks, next);
      if (mark > UNMET || isFirstOnly(words, at - (at % STEP.width))) continue;
      if (stride !== HALF && wordAt(words, at + STEP.gate) >= 0) continue;
      if (mark === UNMET) {
        path.words[path.length - 1] = at + stride;
        enter(next);
        return true;
      }
      while (wordAt(firsts.words, firsts.length - 1) > UNMET - 1 - mark) firsts.length--;
    }
    return false;
  }

  for (const root of roots) {
    if (marks[root] === UNMET) enter(root);
    while (path.length > 0) {
      const vertex = wordAt(path.words, path.length - 2);
      if (goesOn(vertex)) continue;
      path.length -= 2;
      const first = wordAt(firsts.words, firsts.length - 1);
      if (open.words[first] !== vertex) continue;
      visit(open.words.subarray(first, open.length));
      firsts.length--;
      open.length = first;
    }
  }
}
