import { sure } from './sure.ts';

/** A leaf's value, or a split: the input's position, a threshold, the side up to it, and the side above it. */
export type Tree = number | [number, number, Tree, Tree];

/** The sum of the leaves that `inputs` reaches. */
export function sumOfTrees(trees: readonly Tree[], inputs: Float32Array): number {
  let sum = 0;
  for (let tree of trees) {
    while (typeof tree !== 'number') tree = sure(inputs[tree[0]]) <= tree[1] ? tree[2] : tree[3];
    sum += tree;
  }
  return sum;
}
