import type { Repository } from '../../model/repository.ts';
import { inSpan } from '../../telemetry/span.ts';

/** One step of an answer, in its own span. It does not start if the asker has left. */
export async function inStage<T>(name: string, { checkpoint }: Repository, work: () => T | Promise<T>): Promise<T> {
  await checkpoint?.();
  return inSpan(`impact.${name}`, {}, work);
}
