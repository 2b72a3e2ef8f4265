import { sure } from '../../model/sure.ts';

export interface Objective {
  /** The loss at these weights. Adds its gradient to `gradient`. */
  loss(weights: Float64Array, gradient: Float64Array): number;
  /** Adds the lower triangle of the loss's second derivatives, or of an estimate of them, to `matrix`. */
  curvature(weights: Float64Array, matrix: Float64Array): void;
}

const MOST_STEPS = 40;
/** The curvature is the costly part, and changes little once the first steps are made. */
const STEPS_WITH_NEW_CURVATURE = 5;
const TOLERANCE = 1e-6;

export function addScaled(target: Float64Array, values: ArrayLike<number>, offset: number, scale: number): void {
  for (let at = 0; at < target.length; at++) target[at] = sure(target[at]) + scale * sure(values[offset + at]);
}

/** Adds `scale` times the outer product of `row` with itself to the lower triangle of `matrix`. */
export function addOuter(matrix: Float64Array, row: Float64Array, scale: number): void {
  for (let i = 0; i < row.length; i++) {
    const factor = scale * sure(row[i]);
    if (factor === 0) continue;
    const start = i * row.length;
    for (let j = 0; j <= i; j++) matrix[start + j] = sure(matrix[start + j]) + factor * sure(row[j]);
  }
}

/** Solves a symmetric positive definite system, given its lower triangle, by Cholesky's method. */
function solve(matrix: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  const factor = matrix.slice();
  const cell = (i: number, j: number) => sure(factor[i * size + j]);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = cell(i, j);
      for (let k = 0; k < j; k++) sum -= cell(i, k) * cell(j, k);
      factor[i * size + j] = i === j ? Math.sqrt(sum) : sum / cell(j, j);
    }
  }
  const result = right.slice();
  for (let i = 0; i < size; i++) {
    let sum = sure(result[i]);
    for (let k = 0; k < i; k++) sum -= cell(i, k) * sure(result[k]);
    result[i] = sum / cell(i, i);
  }
  for (let i = size - 1; i >= 0; i--) {
    let sum = sure(result[i]);
    for (let k = i + 1; k < size; k++) sum -= cell(k, i) * sure(result[k]);
    result[i] = sum / cell(i, i);
  }
  return result;
}

export const sumOf = (...objectives: Objective[]): Objective => ({
  loss: (weights, gradient) => objectives.reduce((sum, objective) => sum + objective.loss(weights, gradient), 0),
  curvature: (weights, matrix) => objectives.forEach((objective) => objective.curvature(weights, matrix)),
});

/** Finds the nearest minimum of a loss plus `penalty` times half the squared weights. It starts at 0 unless told. */
export function minimise(objective: Objective, size: number, penalty: number, start?: Float64Array): Float64Array {
  const pointAt = (weights: Float64Array) => {
    const gradient = weights.map((weight) => penalty * weight);
    const squares = weights.reduce((sum, weight) => sum + weight * weight, 0);
    return { weights, gradient, loss: objective.loss(weights, gradient) + (penalty * squares) / 2 };
  };
  let point = pointAt(start ?? new Float64Array(size));
  const matrix = new Float64Array(size * size);
  for (let step = 0; step < MOST_STEPS; step++) {
    if (step < STEPS_WITH_NEW_CURVATURE) {
      objective.curvature(point.weights, matrix.fill(0));
      for (let i = 0; i < size; i++) matrix[i * size + i] = sure(matrix[i * size + i]) + penalty;
    }
    const direction = solve(matrix, point.gradient);
    const from = point;
    for (let length = 1; length > 1e-3 && point === from; length /= 2) {
      const next = pointAt(from.weights.map((weight, at) => weight - length * sure(direction[at])));
      if (next.loss < from.loss) point = next;
    }
    if (from.loss - point.loss <= TOLERANCE * point.loss) break;
  }
  return point.weights;
}
