import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { ImpactAnswer, ImpactEvent } from '../model/impact.ts';
import { parseReply, ProblemError } from './problem.ts';

const EVENTS: readonly string[] = ['draft', 'tool_call', 'tool_result', 'text'] satisfies ImpactEvent['event'][];
const isKnown = (event: string | undefined): event is ImpactEvent['event'] => EVENTS.includes(event ?? '');

/** Reads the stream of `/impact` to its result. Events that a later service adds are skipped. */
export async function readEvents(response: Response, onEvent: (event: ImpactEvent) => void): Promise<ImpactAnswer> {
  const reader = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      const { event, data } = next.value;
      if (event === 'result') return parseReply(data);
      if (event === 'error') throw new ProblemError(parseReply(data));
      if (isKnown(event)) onEvent({ event, data: parseReply<never>(data) });
    }
  } finally {
    // Hanging up is what stops the run if `onEvent` threw. A stream that failed has given its error already.
    await Promise.allSettled([reader?.cancel()]);
  }
  throw new ProblemError({
    status: 502,
    code: 'bad_response',
    detail: 'The stream ended before its result. Ask again.',
  });
}
