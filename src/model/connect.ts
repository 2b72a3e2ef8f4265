import { type BirpcReturn, createBirpc } from 'birpc';
import { AftershockError, type ErrorCode, messageOf } from './errors.ts';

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
