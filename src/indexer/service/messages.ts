import type { ErrorCode } from '../../model/errors.ts';
import type { Progress } from '../../model/repository.ts';
import type { Job, JobResult } from '../pipeline/run-job.ts';

export type ToThread = { type: 'run'; id: number; job: Job } | { type: 'stop'; id: number } | { type: 'close' };

export type FromThread =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'done'; id: number; result: JobResult }
  /** A cloned error loses its class and its fields, so they travel beside it. */
  | { type: 'failed'; id: number; message: string; stack?: string; code?: ErrorCode };
