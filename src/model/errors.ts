/** Each stable error code, with its HTTP status. docs/errors.md explains them. */
export const ERROR_STATUS = {
  invalid_request: 400,
  invalid_diff: 400,
  invalid_settings: 400,
  repo_required: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  unknown_repo: 404,
  unknown_tool: 404,
  unknown_file: 404,
  unknown_symbol: 404,
  unknown_ref: 404,
  unknown_thread: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  ambiguous_symbol: 409,
  name_taken: 409,
  checkout_required: 409,
  index_conflict: 409,
  neo4j_required: 409,
  too_large: 413,
  unsupported_media_type: 415,
  not_a_repository: 422,
  empty_checkout: 422,
  shallow_clone: 422,
  query_stopped: 422,
  rate_limited: 429,
  headers_too_large: 431,
  internal: 500,
  worker_failed: 500,
  git_failed: 502,
  indexing: 503,
  overloaded: 503,
  shutting_down: 503,
  store_unavailable: 503,
  store_damaged: 503,
  store_too_new: 503,
  disk_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure that a user can act on. The message names the input, the cause and the fix. */
export class AftershockError extends Error {
  override readonly name = 'AftershockError';
  readonly code: ErrorCode;
  readonly suggestions: string[];

  constructor(code: ErrorCode, message: string, options: { suggestions?: string[]; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.suggestions = options.suggestions ?? [];
  }

  get status(): number {
    return ERROR_STATUS[this.code];
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Something that limits an answer without stopping it. */
export interface Warning {
  code: string;
  message: string;
}
