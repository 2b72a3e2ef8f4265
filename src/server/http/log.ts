import { LogController, type FastifyServerOptions } from 'fastify';
import { z } from 'zod';
import { withoutSecrets } from '../../model/secrets.ts';
import type { Settings } from '../../model/settings.ts';

export interface LogStream {
  isTTY?: boolean;
  write(line: string): unknown;
}

const Line = z.object({ msg: z.string(), err: z.object({ stack: z.string() }).optional() });

function forTerminal(json: string): string {
  const line = Line.safeParse(JSON.parse(json)).data;
  return line ? `${line.msg}\n${line.err ? `${line.err.stack}\n` : ''}` : json;
}

/** One JSON object a line, or the plain message for a person at a terminal. */
export function logOptions(
  settings: Settings,
  stream: LogStream,
): Pick<FastifyServerOptions, 'logger' | 'logController'> {
  return {
    // Fastify's own request lines hold the query string, which can hold a question.
    logController: new LogController({ disableRequestLogging: true }),
    logger: {
      level: settings.logLevel,
      timestamp: () => `,"time":"${new Date().toISOString()}"`,
      formatters: { level: (level) => ({ level }) },
      stream: { write: (json) => void stream.write(withoutSecrets(stream.isTTY ? forTerminal(json) : json, settings)) },
    },
  };
}
