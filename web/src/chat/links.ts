import type { ImpactAnswer, ImpactRequest } from '../../../src/client/client.ts';
import { hrefOf } from '../shell/route.ts';

// A thread is private to its key and expires. So a link also holds the requests, which anyone else asks again.

const LONGEST_ASK = 1500;
const MOST_REQUESTS = 10;

export function linkTo(repo: string, answer: ImpactAnswer | undefined, requests: readonly ImpactRequest[]): string {
  const json = JSON.stringify(requests.map(({ repo: _repo, thread: _thread, mode: _mode, ...asked }) => asked));
  const fits = json.length <= LONGEST_ASK && requests.length <= MOST_REQUESTS;
  return new URL(
    hrefOf({ repo, thread: answer?.thread, turn: answer?.traceId, ask: fits ? json : undefined }),
    location.href,
  ).href;
}

/** The service checks their fields; graph mode keeps a link from spending tokens. */
export function requestsIn(ask = '[]'): ImpactRequest[] {
  try {
    const requests: ImpactRequest[] = [JSON.parse(ask)].flat();
    return requests.slice(0, MOST_REQUESTS).map((request) => ({ ...request, mode: 'graph' }));
  } catch {
    return [];
  }
}
