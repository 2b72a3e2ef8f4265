import { Console } from 'node:console';
import { setTimeout as sleep } from 'node:timers/promises';
import * as api from '@opentelemetry/api';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { messageOf } from '../model/errors.ts';
import { telemetry } from './api.ts';
import { createInstruments } from './metrics.ts';
import type { Environment, Telemetry } from './start.ts';

/** How long an export may take, retries included. It bounds what a dead collector adds to a command. */
const EXPORT_TIMEOUT_MS = 2000;

const DEFAULTS = {
  OTEL_SERVICE_NAME: 'aftershock',
  OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  OTEL_EXPORTER_OTLP_TIMEOUT: String(EXPORT_TIMEOUT_MS),
  // The process detector would export the command line, which can hold a question or a git URL with a token.
  OTEL_NODE_RESOURCE_DETECTORS: 'env,host,serviceinstance',
};

/** The SDK reads only `process.env`. It is put back afterwards, so that a test runner we start inherits none of this. */
function withEnvironment<T>(variables: Environment, work: () => T): T {
  const original = process.env;
  process.env = variables;
  try {
    return work();
  } finally {
    process.env = original;
  }
}

/** The console exporters print with `console.dir`, but standard output is for results and the MCP protocol. */
function printToStandardError(): void {
  const standardError = new Console(process.stderr);
  console.dir = (item, options) => standardError.dir(item, options);
}

export function startSdk(env: Environment, exporters: { traces: string[]; metrics: string[] }): Telemetry {
  const variables = {
    ...DEFAULTS,
    ...(env.OTEL_RESOURCE_ATTRIBUTES?.includes('service.name=') && { OTEL_SERVICE_NAME: undefined }),
    ...Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
    OTEL_TRACES_EXPORTER: exporters.traces.join() || 'none',
    OTEL_METRICS_EXPORTER: exporters.metrics.join() || 'none',
    OTEL_LOGS_EXPORTER: 'none',
  };
  if ([...exporters.traces, ...exporters.metrics].includes('console')) printToStandardError();

  const sdk = withEnvironment(variables, () => {
    const configured = new NodeSDK();
    configured.start();
    return configured;
  });
  telemetry.api = api;
  createInstruments(api);

  return {
    async shutdown() {
      const flushed = sdk.shutdown().catch((error: unknown) => {
        process.stderr.write(
          `Telemetry was not exported (${messageOf(error)}). Check that the collector is running.\n`,
        );
      });
      await Promise.race([flushed, sleep(EXPORT_TIMEOUT_MS + 500, undefined, { ref: false })]);
    },
  };
}
