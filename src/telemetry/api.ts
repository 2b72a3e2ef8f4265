import type * as OpenTelemetry from '@opentelemetry/api';

export type Api = typeof OpenTelemetry;

export const SCOPE = 'aftershock';

/** Set while an exporter runs. Until then no OpenTelemetry code is loaded, which keeps short commands quick. */
export const telemetry: { api?: Api } = {};
