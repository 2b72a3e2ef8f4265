import { useMemo, useSyncExternalStore } from 'react';

// All that makes a view is in the address, after the #, so a link or a reload brings it back and no log records it.
const FIELDS = ['repo', 'view', 'thread', 'turn', 'ask', 'at', 'hops', 'together', 'hide', 'service'] as const;

export type Route = Partial<Record<(typeof FIELDS)[number], string>>;

function parse(hash: string): Route {
  const parameters = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(FIELDS.map((field) => [field, parameters.get(field) ?? undefined]));
}

export function hrefOf(route: Route): string {
  const parameters = new URLSearchParams();
  for (const field of FIELDS) if (route[field]) parameters.set(field, route[field]);
  return `#${parameters.toString().replaceAll('%2F', '/')}`;
}

/** `replace` is for a change that should not be a step of the Back button. */
export function navigate(changes: Route, { replace = false } = {}): void {
  const href = hrefOf({ ...parse(location.hash), ...changes });
  history[replace ? 'replaceState' : 'pushState'](null, '', href);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

function subscribe(onChange: () => void) {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}

const GRAPH_VIEWS = new Set(['explore', 'impact', 'services']);
export const isInGraph = ({ view = '' }: Route) => GRAPH_VIEWS.has(view);
