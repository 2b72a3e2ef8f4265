import { useEffect, useRef, useState } from 'react';
import type { ImpactAnswer, ImpactEvent, ImpactRequest, ProblemError } from '../../../src/client/client.ts';
import { navigate, useRoute } from '../shell/route.ts';
import { asProblem, useService } from '../shell/service.ts';
import { isEmpty } from './change-chips.tsx';
import { requestsIn } from './links.ts';

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
  summary?: string;
  isError?: boolean;
}

export interface Turn {
  key: number;
  request: ImpactRequest;
  status: 'running' | 'done' | 'stopped' | 'failed';
  /** The draft while it runs, then the result. */
  answer?: ImpactAnswer;
  calls: ToolCall[];
  text: string;
  problem?: ProblemError;
}

let turnsMade = 0;
const newTurn = (request: ImpactRequest, answer?: ImpactAnswer, stopped?: boolean): Turn => ({
  key: turnsMade++,
  request,
  status: stopped ? 'stopped' : answer ? 'done' : 'running',
  answer,
  calls: [],
  text: '',
});

function withEvent(turn: Turn, { event, data }: ImpactEvent): Turn {
  if (event === 'draft') return { ...turn, answer: data };
  if (event === 'text') return { ...turn, text: turn.text + data.delta };
  if (event === 'tool_call') return { ...turn, calls: [...turn.calls, data] };
  return { ...turn, calls: turn.calls.map((call) => (call.id === data.id ? { ...call, ...data } : call)) };
}

/** The turns of the thread in the address, and the means to add one. */
export function useConversation() {
  const { client, repo } = useService();
  const route = useRoute();
  const [turns, setTurns] = useState<Turn[]>([]);
  const [restoring, setRestoring] = useState(route.thread !== undefined);
  const [lost, setLost] = useState<ProblemError>();
  /** The thread that `turns` shows. */
  const thread = useRef<string>(undefined);
  const work = useRef<AbortController>(undefined);

  function begin(): AbortSignal {
    work.current?.abort();
    work.current = new AbortController();
    return work.current.signal;
  }

  /** Resolves to whether it was answered. */
  async function run(request: ImpactRequest): Promise<boolean> {
    const signal = begin();
    const turn = newTurn(request);
    const update = (change: (before: Turn) => Turn) =>
      setTurns((all) => all.map((each) => (each.key === turn.key ? change(each) : each)));
    setTurns((all) => [...all.filter(({ status }) => status !== 'failed'), turn]);
    if (route.turn) navigate({ turn: undefined }, { replace: true });
    function enter({ thread: id }: ImpactAnswer) {
      const isNew = thread.current === undefined;
      thread.current = id;
      navigate(
        { thread: id, ask: undefined },
        { replace: !isNew || route.thread !== undefined || route.ask !== undefined },
      );
    }
    let draft: ImpactAnswer | undefined;
    try {
      const onEvent = (event: ImpactEvent) => {
        if (event.event === 'draft') draft = event.data;
        update((before) => withEvent(before, event));
      };
      const answer = await client.impact({ ...request, repo, thread: thread.current }, { signal, onEvent });
      update((before) => ({ ...before, status: 'done', answer }));
      enter(answer);
      return true;
    } catch (error) {
      const problem = signal.aborted ? undefined : asProblem(error);
      // The service keeps a turn that was stopped after its draft.
      if (draft && signal.aborted && work.current?.signal === signal) enter(draft);
      if (problem?.code === 'unknown_thread') thread.current = undefined;
      update((before) => ({ ...before, status: problem ? 'failed' : 'stopped', problem }));
      return false;
    }
  }

  async function restore(id: string | undefined, linked: ImpactRequest[]) {
    const signal = begin();
    thread.current = undefined;
    setTurns([]);
    setLost(undefined);
    setRestoring(id !== undefined);
    try {
      if (id !== undefined) {
        const { exchanges } = await client.thread(id, { signal });
        thread.current = id;
        return setTurns(exchanges.map(({ request, answer, stopped }) => newTurn(request, answer, stopped)));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (linked.length === 0) setLost(asProblem(error));
    } finally {
      if (!signal.aborted) setRestoring(false);
    }
    for (const request of linked) if (!(await run(request))) return;
  }

  useEffect(() => {
    if (route.thread !== thread.current || (route.ask && !route.thread))
      void restore(route.thread, requestsIn(route.ask));
  }, [route.thread, route.ask]);
  useEffect(() => () => void begin(), []);

  return {
    turns,
    restoring,
    lost,
    running: turns.at(-1)?.status === 'running',
    ask(request: ImpactRequest) {
      // The service has not kept a change that was stopped before its draft, so a follow-up brings it again.
      const last = turns.at(-1);
      const { files, symbols, diff, base, head, suppose } =
        last?.status === 'stopped' && !last.answer && isEmpty(request) ? last.request : request;
      void run({ ...request, files, symbols, diff, base, head, suppose });
    },
    stop: () => work.current?.abort(),
    reset: () => {
      void restore(undefined, []);
      navigate({ thread: undefined, turn: undefined, ask: undefined });
    },
  };
}
