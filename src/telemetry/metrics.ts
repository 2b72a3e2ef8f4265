import type { Counter, Histogram, ObservableResult } from '@opentelemetry/api';
import { type Api, SCOPE } from './api.ts';

type ListIndexes = () => Promise<readonly { name: string; indexedAt: string }[]>;

const DURATION_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120];

let instruments: { requests: Histogram; answers: Counter; tokens: Counter } | undefined;
const indexLists = new Set<ListIndexes>();

async function observeAges(result: ObservableResult): Promise<void> {
  for (const list of indexLists) {
    for (const { name, indexedAt } of await list()) {
      result.observe((Date.now() - Date.parse(indexedAt)) / 1000, { repo: name });
    }
  }
}

export function createInstruments(api: Api): void {
  const meter = api.metrics.getMeter(SCOPE);
  instruments = {
    requests: meter.createHistogram('http.server.request.duration', {
      description: 'Time to answer an HTTP request.',
      unit: 's',
      advice: { explicitBucketBoundaries: DURATION_BUCKETS },
    }),
    answers: meter.createCounter('aftershock.answers', { description: 'Answers given.', unit: '{answer}' }),
    tokens: meter.createCounter('aftershock.tokens', { description: 'Tokens spent on models.', unit: '{token}' }),
  };
  meter
    .createObservableGauge('aftershock.index.age', { description: 'Time since an index was written.', unit: 's' })
    .addCallback(observeAges);
}

/** `route` is the pattern, such as `/threads/:id`: a real path would make a series for every id. */
export function recordRequest(request: { method: string; route: string; status: number; milliseconds: number }): void {
  instruments?.requests.record(request.milliseconds / 1000, {
    'http.request.method': request.method,
    'http.route': request.route,
    'http.response.status_code': request.status,
  });
}

/** `fallback` is the code of the warning, when the model failed and the graph's answer stood in. */
export function recordAnswer(mode: string, fallback?: string): void {
  instruments?.answers.add(1, { mode, ...(fallback && { fallback }) });
}

export function recordTokens(model: string, tokens: { input: number; output?: number }): void {
  for (const [type, count] of Object.entries(tokens)) {
    if (count) instruments?.tokens.add(count, { 'gen_ai.request.model': model, 'gen_ai.token.type': type });
  }
}

/** Reports the age of each listed index at every export, until the returned function is called. */
export function observeIndexAge(list: ListIndexes): () => void {
  indexLists.add(list);
  return () => void indexLists.delete(list);
}
