import { AftershockError } from '../model/errors.ts';
import { type Conclusion, fromGraph } from './conclude.ts';
import type { Draft } from './draft.ts';
import { PlannerFailure } from './failure.ts';
import { runGraph } from './graph.ts';
import { deterministicPlanner } from './planners/deterministic.ts';
import type { Run } from './run.ts';
import type { Exchange } from './threads.ts';

/** How long the deterministic planner gets to answer a question that the model failed on. */
const STAND_IN_MS = 5000;

type Session = Omit<Run, 'signal'> & { signal?: AbortSignal };

/** Runs the graph until the deadline. Unless the client has left, whatever goes wrong comes back as a failure. */
async function attempt(session: Session, milliseconds: number, work: (run: Run) => Promise<Conclusion>) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), milliseconds);
  const signal = AbortSignal.any(session.signal ? [session.signal, deadline.signal] : [deadline.signal]);
  // A tool that outlives the run must not add events after the result.
  const emit: Run['emit'] = (event) => (signal.aborted ? undefined : session.emit(event));
  try {
    return await work({ ...session, signal, emit });
  } catch (error) {
    session.signal?.throwIfAborted();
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
  draft: Draft,
  { withModel, earlier }: { withModel: boolean; earlier: readonly Exchange[] },
): Promise<Conclusion> {
  const { anthropic, deadlineMs } = session.settings;
  // The model's budgets guard spending. The deterministic planner spends nothing, and needs its two turns.
  const byRules = (run: Run) => {
    const settings = { ...run.settings, maxTurns: 2, tokenBudget: Infinity, sourceBudget: Infinity };
    return runGraph({ ...run, settings }, deterministicPlanner(run, draft));
  };
  const outcome = await attempt(session, deadlineMs, async (run) => {
    if (!withModel || !anthropic) return byRules(run);
    const { claudePlanner } = await import('./planners/claude.ts');
    return runGraph(run, claudePlanner(run, anthropic, draft, earlier));
  });
  if (!(outcome instanceof PlannerFailure)) return outcome;

  const standIn = withModel && draft.question && (await attempt({ ...session, emit() {} }, STAND_IN_MS, byRules));
  const explanation = standIn && !(standIn instanceof PlannerFailure) ? standIn.explanation : undefined;
  const answer = { ...draft.answer, warnings: [outcome.warning, ...draft.answer.warnings] };
  return { ...fromGraph({ ...draft, answer }, explanation), fallback: outcome.code };
}
