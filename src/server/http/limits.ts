// docs/http.md states these limits.

export const MEGABYTE = 1024 * 1024;

/** A diff of 2,000 files, each with 100 changed lines, is about 12 MB. */
export const BODY_BYTES = 32 * MEGABYTE;

/** The deepest real request, an MCP call, nests about 6 levels. */
export const JSON_DEPTH = 32;

/** A body of empty objects takes 20 times its size once parsed. The longest real list has 20,000 paths. */
export const JSON_VALUES = 100_000;

export const LIMITS = {
  /** Of all large bodies together, so that many uploads at once cannot fill the memory. */
  bodyBytesAtOnce: 128 * MEGABYTE,
  /** For sending a whole request, and for a client that has stopped reading the reply. */
  slowClientMs: 60_000,
  /** Once a task has waited this long for a worker, new requests are refused. */
  queueWaitMs: 10_000,
  /** Proxies commonly drop a connection that is silent for 30 s. */
  heartbeatMs: 10_000,
  /** How long running requests may take to finish at shutdown. Docker kills after 10 s. */
  shutdownGraceMs: 3000,
};

export type Limits = typeof LIMITS;
