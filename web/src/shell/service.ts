import { createContext, type DependencyList, use, useEffect, useState } from 'react';
import { type Client, ProblemError, type ToolTypes } from '../../../src/client/client.ts';

export type RepoRow = ToolTypes['list_repos']['output']['repos'][number];

/** The service, and the repository that the page is about. */
export const Service = createContext<{ client: Client; repo: string } | undefined>(undefined);

export function useService() {
  const service = use(Service);
  if (!service) throw new Error('useService needs a <Service> above it.');
  return service;
}

/** The service words these for programs, with its headers, fields and tools. */
const ON_THE_PAGE: Record<string, string | undefined> = {
  unauthorized: 'The key is no longer accepted.',
  unknown_repo: 'No repository of that name is indexed.',
  checkout_required: 'This service has no checkout, so it cannot compare branches. Paste the diff.',
  too_large: 'That is too large to judge at once. Pick the branch, or paste a part of the diff.',
};

export function asProblem(error: unknown): ProblemError {
  if (error instanceof ProblemError) {
    const { status, code, suggestions } = error;
    const detail = ON_THE_PAGE[code];
    return detail ? new ProblemError({ status, code, detail, suggestions }) : error;
  }
  return new ProblemError({
    status: 0,
    code: 'unreachable',
    detail: 'The service did not answer. Check that it is running.',
  });
}

const INDEXING_POLL_MS = 1000;

interface Loaded<T> {
  /** Stays while a newer value loads, so that a view does not blink. */
  value?: T;
  problem?: ProblemError;
  loading: boolean;
}

/** Loads whenever `inputs` change, after `delayMs` without a further change, and again while an index is being built. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: DependencyList, delayMs = 0) {
  const [state, setState] = useState<Loaded<T>>({ loading: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    async function run() {
      try {
        const value = await load(signal);
        if (!signal.aborted) setState({ value, loading: false });
      } catch (error) {
        if (signal.aborted) return;
        const problem = asProblem(error);
        setState({ problem, loading: false });
        if (problem.code === 'indexing') timer = setTimeout(() => void run(), INDEXING_POLL_MS);
      }
    }
    let timer = setTimeout(() => void run(), delayMs);
    setState(({ value }) => ({ value, loading: true }));
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [...inputs, attempt]);
  return { ...state, retry: () => setAttempt(attempt + 1) };
}
