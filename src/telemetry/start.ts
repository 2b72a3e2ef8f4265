export type Environment = Record<string, string | undefined>;

export interface Telemetry {
  /** Sends what is waiting. It never throws, and gives up on a collector that does not answer. */
  shutdown(): Promise<void>;
}

/** The exporters asked for, by name or by an endpoint. The SDK's own default would send to localhost unasked. */
function exportersOf(env: Environment, signal: 'TRACES' | 'METRICS'): string[] {
  const named = (env[`OTEL_${signal}_EXPORTER`] ?? '').split(',').flatMap((name) => name.trim() || []);
  if (named.length > 0) return named.includes('none') ? [] : named;
  return env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`] || env.OTEL_EXPORTER_OTLP_ENDPOINT ? ['otlp'] : [];
}

/** Starts export as the standard `OTEL_*` variables say. With no exporter configured it loads nothing. */
export async function startTelemetry(env: Environment): Promise<Telemetry> {
  const exporters = { traces: exportersOf(env, 'TRACES'), metrics: exportersOf(env, 'METRICS') };
  const disabled = env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true';
  if (disabled || exporters.traces.length + exporters.metrics.length === 0) return { shutdown: async () => {} };
  const { startSdk } = await import('./sdk.ts');
  return startSdk(env, exporters);
}
