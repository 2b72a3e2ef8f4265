import { type BirpcReturn, createBirpc } from 'birpc';
import type { LocalApp } from '../../app.ts';
import { AftershockError, type ErrorCode, messageOf } from '../../model/errors.ts';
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

/** A cloned error loses its class and its fields. */
interface SentError {
  message: string;
  stack?: string;
  code?: ErrorCode;
  suggestions?: string[];
}

const sent = (error: unknown): SentError =>
  error instanceof AftershockError
    ? { message: error.message, code: error.code, suggestions: error.suggestions }
    : { message: messageOf(error), stack: error instanceof Error ? error.stack : undefined };

const received = ({ message, stack, code, suggestions }: SentError): Error =>
  code ? new AftershockError(code, message, { suggestions }) : Object.assign(new Error(message), { stack });

/** A child process, or the child's own `process`. */
interface Port {
  send?(message: object, callback: (error: Error | null) => void): unknown;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}

/** Offers `own` to the process at the other end, and gives the calls that it offers. */
export const connect = <Theirs extends object, Own extends object>(port: Port, own: Own): BirpcReturn<Theirs, Own> =>
  createBirpc<Theirs, Own>(own, {
    // Sending fails only once the other side is gone, which its `exit` or our `disconnect` reports.
    post: (message: object) => port.send?.(message, () => {}),
    on: (listener) => void port.on('message', listener),
    timeout: -1,
    // `e` is where birpc puts what a call threw.
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: sent(message.e) } : message),
    deserialize: (message: { e?: SentError }) => (message.e ? { ...message, e: received(message.e) } : message),
  });
