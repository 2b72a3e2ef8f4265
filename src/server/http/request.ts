import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Caller } from '../../model/caller.ts';

export type Server = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A health route: open to any host, and left out of the log and the traces. */
    probe?: boolean;
  }

  interface FastifyRequest {
    /** Set on the routes that take a key. */
    caller: Caller;
    /** Aborts when the client leaves or the service stops. (`signal` aborts as soon as the body is read.) */
    abandoned: AbortSignal;
    /** The code of the problem that the request ended in. */
    failure?: string;
  }
}
