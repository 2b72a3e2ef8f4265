import type { LocalApp } from '../../app.ts';
import type { Settings } from '../../model/settings.ts';
import type { SpanLink } from '../../telemetry/span.ts';
import type { TaskInput, TaskName } from './tasks.ts';

export interface Task {
  name: TaskName;
  input: TaskInput<TaskName>;
  span?: SpanLink;
}

/** What a worker does for the process that answers HTTP. */
export interface WorkerCalls {
  perform(id: number, task: Task): Promise<unknown>;
  cancel(id: number): void;
  unload(repo: string): void;
  close(): Promise<void>;
}

/** What that process does for a worker. */
export interface FrontCalls {
  settings(): Settings;
  standing(repo: string, aside?: boolean, span?: SpanLink): ReturnType<LocalApp['catalog']['standing']>;
  ready(): void;
  /** The task is a long one, and pauses or waits, so the worker could take another beside it. */
  paused(id: number): void;
}
