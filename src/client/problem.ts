import type { Problem } from '../model/problem.ts';

/** A refusal or a failure. `code` is one of docs/errors.md, or `bad_response` when no Aftershock answered. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly code: string;
  readonly status: number;
  readonly suggestions: string[];
  /** Seconds to wait, when the service says. */
  readonly retryAfter: number | undefined;

  constructor(problem: Omit<Problem, 'title'>, retryAfter?: number) {
    super(problem.detail);
    this.code = problem.code;
    this.status = problem.status;
    this.suggestions = problem.suggestions ?? [];
    this.retryAfter = retryAfter;
  }
}

/** The service's replies are trusted to fit its own schemas. Checking them would put zod in every page's bundle. */
export const parseReply = <Reply>(json: string): Reply => JSON.parse(json);

export async function problemIn(response: Response): Promise<ProblemError> {
  const { status, headers } = response;
  const text = await response.text();
  const problem = headers.get('content-type')?.includes('application/problem+json')
    ? parseReply<Problem>(text)
    : {
        status,
        code: 'bad_response',
        detail: `The server answered ${status}, and not as Aftershock does. Check the address and any proxy.`,
      };
  return new ProblemError(problem, Number(headers.get('retry-after')) || undefined);
}
