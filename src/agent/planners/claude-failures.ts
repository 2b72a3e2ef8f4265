import { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import type { StopReason } from '@anthropic-ai/sdk/resources/messages';
import { messageOf } from '../../model/errors.ts';
import { PlannerFailure } from '../failure.ts';

const BY_STATUS: Record<number, [code: string, message: string]> = {
  401: ['model_unauthorized', 'Anthropic refused the key (401). Check ANTHROPIC_API_KEY.'],
  402: ['model_unauthorized', 'Anthropic asks for payment (402). Check the billing of the key.'],
  403: ['model_unauthorized', 'The key may not use this model (403). Check ANTHROPIC_API_KEY and AFTERSHOCK_MODEL.'],
  404: ['model_rejected', 'The model was not found (404). Check AFTERSHOCK_MODEL and ANTHROPIC_BASE_URL.'],
  429: ['model_rate_limited', "The key has reached Anthropic's rate limit (429). Try again shortly."],
  529: ['model_unavailable', 'Anthropic is overloaded (529). Try again shortly.'],
};

/** Anthropic reports this as a bad request. */
const NO_CREDIT: [string, string] = [
  'model_unauthorized',
  "The key's account has no credit left. Add some in Anthropic's console.",
];

/** The API's own message is never passed on: a proxy may echo the key or the prompt in it. */
function describe(error: unknown): [code: string, message: string] {
  if (error instanceof APIConnectionTimeoutError) return ['model_timeout', 'The model stopped responding.'];
  if (error instanceof APIConnectionError) {
    return ['model_unavailable', 'The model could not be reached. Check the network and ANTHROPIC_BASE_URL.'];
  }
  const status: unknown = error instanceof APIError ? error.status : undefined;
  if (typeof status !== 'number') return ['model_unavailable', "The model's reply broke off. Try again."];
  if (status === 400 && /credit balance/i.test(messageOf(error))) return NO_CREDIT;
  if (status >= 500) return BY_STATUS[status] ?? ['model_unavailable', `Anthropic failed (${status}). Try again.`];
  return BY_STATUS[status] ?? ['model_rejected', `Anthropic rejected the request (${status}). Check AFTERSHOCK_MODEL.`];
}

export const failureOfError = (error: unknown) => new PlannerFailure(...describe(error), { cause: error });

export function failureOfStop(reason: StopReason | null): PlannerFailure | undefined {
  if (reason === 'end_turn' || reason === 'tool_use' || reason === 'stop_sequence') return undefined;
  if (reason === 'refusal') return new PlannerFailure('model_refused', 'The model declined to answer.');
  return new PlannerFailure('model_cut_off', `The model's reply was cut off (${reason ?? 'no stop reason'}).`);
}

function waitAskedBy(headers: Headers): number {
  const after = headers.get('retry-after') ?? '';
  return Number(headers.get('retry-after-ms')) || Number(after) * 1000 || Date.parse(after) - Date.now() || 0;
}

/** A `fetch` that tells the SDK not to wait for a retry that would come after the deadline. */
export const fetchWithin =
  (deadline: () => number): typeof fetch =>
  async (url, request) => {
    const response = await fetch(url, request);
    if (response.ok || Date.now() + waitAskedBy(response.headers) < deadline()) return response;
    const refusal = new Response(response.body, response);
    refusal.headers.set('x-should-retry', 'false');
    return refusal;
  };
