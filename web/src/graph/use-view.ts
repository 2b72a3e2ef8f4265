import { useEffect, useState } from 'react';
import { type Client, type GraphView, ProblemError } from '../../../src/client/client.ts';
import { splitSymbolId } from '../../../src/model/symbol-id.ts';
import { navigate, type Route } from '../shell/route.ts';
import { useLoad, useService } from '../shell/service.ts';
import { filtersOf } from './filters.tsx';

const SLIDING_MS = 40;
const POLL_MS = 3000;
const NOT_FOUND = new Set(['unknown_symbol', 'ambiguous_symbol', 'unknown_file']);

/** With nothing chosen, the impact view starts as the map, where a click chooses. */
function fetchView(client: Client, repo: string, route: Route, signal: AbortSignal): Promise<GraphView> {
  const { at } = route;
  const { relations, tests, hops, minCount } = filtersOf(route);
  if (route.view === 'impact' && at) return client.reach(repo, { at, hops, minCount }, { signal });
  return client.explore(repo, { at, relations, tests }, { signal });
}

function gone(id: string, suggestions: string[]): ProblemError {
  const { path, name } = splitSymbolId(id);
  const detail = `${path} has no ${name} now. It may have been removed or renamed.`;
  return new ProblemError({ status: 404, code: 'unknown_symbol', detail, suggestions });
}

/** The service takes a namesake for a symbol that it lacks, as suits a person who types. An address means one symbol. */
async function load(client: Client, repo: string, route: Route, signal: AbortSignal): Promise<GraphView> {
  if (route.view === 'services') return client.services(repo, { signal });
  const { at = '' } = route;
  const { path, name } = splitSymbolId(at);
  const view = await fetchView(client, repo, route, signal).catch((error: unknown) => {
    throw path && error instanceof ProblemError && NOT_FOUND.has(error.code) ? gone(at, error.suggestions) : error;
  });
  if (path && splitSymbolId(view.at).name !== name) throw gone(at, [view.at]);
  // A bare name becomes an id, so that it cannot come to mean something else.
  if (view.at !== at && !signal.aborted) navigate({ at: view.at }, { replace: true });
  return view;
}

/** A text that changes when the index or its warnings do, or when the service stops or starts answering. */
function useIndexState(): string | undefined {
  const { client, repo } = useService();
  const [state, setState] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: ReturnType<typeof setTimeout>;
    async function look() {
      const now = document.hidden ? undefined : await client.state(repo, { signal }).then(JSON.stringify, String);
      if (signal.aborted) return;
      if (now !== undefined) setState(now);
      timer = setTimeout(() => void look(), POLL_MS);
    }
    timer = setTimeout(() => void look(), POLL_MS);
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [client, repo]);
  return state;
}

/** The view that the address names, kept in step with the index. */
export function useView(route: Route) {
  const { client, repo } = useService();
  const address = JSON.stringify([route.view, route.at, route.hide, route.hops, route.together]);
  const [known] = useState<{ json?: string; view?: GraphView }>({});
  // A view that has not changed stays the same object, so that the camera holds still.
  async function loadOnce(signal: AbortSignal) {
    const view = await load(client, repo, route, signal);
    const json = JSON.stringify(view);
    if (json !== known.json) Object.assign(known, { json, view });
    return { address, view: known.view };
  }
  const { value, problem, loading, retry } = useLoad(loadOnce, [address, useIndexState()], SLIDING_MS);
  // To look again at the same place is no reason to fade the picture.
  return { view: value?.view, problem, retry, loading: loading && value?.address !== address };
}
