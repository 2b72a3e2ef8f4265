import type { ErrorCode } from '../../model/errors.ts';
import type { Progress } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import type { Job, JobResult } from '../pipeline/run-job.ts';

export type ToIndexer =
  | { type: 'run'; id: number; job: Job; settings: Settings }
  | { type: 'stop'; id: number }
  | { type: 'close' };

export type FromIndexer =
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'done'; id: number; result: JobResult }
  /** A cloned error loses its class and its fields, so they travel beside it. */
  | { type: 'failed'; id: number; message: string; stack?: string; code?: ErrorCode };
