import { AftershockError } from '../model/errors.ts';
import { type Conclusion, fromGraph } from './conclude.ts';
import { PlannerFailure } from './failure.ts';
import { runGraph } from './graph.ts';
import { keylessPlanner } from './planners/keyless.ts';
import type { Planner } from './planners/planner.ts';
import type { Draft } from './rank.ts';
import type { Run } from './run.ts';
import type { Exchange } from './threads.ts';

/** How long the keyless planner gets to answer a question that the model failed on. */
const STAND_IN_MS = 5000;

type Session = Omit<Run, 'signal' | 'deadline'> & {
  signal?: AbortSignal;
  /** Gives the graph's answer, which is worked out once. */
  rank: () => Promise<Draft>;
};

/**
 * Runs the graph until the deadline, which counts from the graph's answer. Whatever goes wrong after that answer comes
 * back as a failure, unless the client has left.
 */
async function attempt(session: Session, milliseconds: number, plannerFor: (run: Run) => Planner | Promise<Planner>) {
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let endsAt = Infinity;
  const signal = AbortSignal.any(session.signal ? [session.signal, deadline.signal] : [deadline.signal]);
  // A tool that outlives the run must not add events after the result.
  const emit: Run['emit'] = (event) => (signal.aborted ? undefined : session.emit(event));
  const run = { ...session, signal, emit, deadline: () => endsAt };
  async function rank() {
    const draft = await session.rank();
    if (!signal.aborted) timer = setTimeout(() => deadline.abort(), milliseconds);
    endsAt = Date.now() + milliseconds;
    return draft;
  }
  try {
    return await runGraph(run, rank, await plannerFor(run));
  } catch (error) {
    session.signal?.throwIfAborted();
    await session.rank();
    if (deadline.signal.aborted) {
      return new PlannerFailure('model_timeout', `The agent did not finish within ${milliseconds / 1000} s.`);
    }
    if (error instanceof PlannerFailure) return error;
    if (error instanceof AftershockError) return new PlannerFailure('agent_failed', error.message);
    process.emitWarning(error instanceof Error ? error : String(error));
    return new PlannerFailure('agent_failed', 'The agent failed; the cause is in the log.');
  } finally {
    clearTimeout(timer);
    deadline.abort();
  }
}

export async function investigate(
  session: Session,
  withModel: boolean,
  earlier: readonly Exchange[],
): Promise<Conclusion> {
  const { anthropic, deadlineMs } = session.settings;
  // The model's budgets guard spending. The keyless planner spends nothing, and needs its two turns.
  const keyless = { ...session, settings: { ...session.settings, maxTurns: 2, sourceBudget: Infinity } };
  const outcome =
    withModel && anthropic
      ? await attempt(session, deadlineMs, async (run) =>
          (await import('./planners/claude.ts')).claudePlanner(run, anthropic, earlier),
        )
      : await attempt(keyless, deadlineMs, keylessPlanner);
  if (!(outcome instanceof PlannerFailure)) return outcome;

  const draft = await session.rank();
  const standIn =
    withModel && draft.question && (await attempt({ ...keyless, emit() {} }, STAND_IN_MS, keylessPlanner));
  const explanation = standIn && !(standIn instanceof PlannerFailure) ? standIn.explanation : undefined;
  const answer = { ...draft.answer, warnings: [outcome.warning, ...draft.answer.warnings] };
  return { ...fromGraph({ ...draft, answer }, explanation), fallback: outcome.code };
}
