import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import type { ChangeRequest } from '../model/impact.ts';
import type { Conclusion } from './conclude.ts';
import { type Planner, textOf, toolCallsOf } from './planners/planner.ts';
import { prompt } from './prompts.ts';
import type { Run } from './run.ts';
import { declineToolCalls, runToolCalls } from './tool-calls.ts';

const SWITCHES = [
  'LANGSMITH_TRACING',
  'LANGSMITH_TRACING_V2',
  'LANGCHAIN_TRACING',
  'LANGCHAIN_TRACING_V2',
  'LANGCHAIN_VERBOSE',
];

/**
 * With one of these set for some other project, LangGraph would upload or print its whole state, source included.
 * It has no option against that, so the variables go.
 */
function keepLangSmithOff(): void {
  for (const name of SWITCHES) delete process.env[name];
}

const sum = () => Annotation<number>({ reducer: (total, more) => total + more, default: () => 0 });

/** The state of one question. Every question of a thread starts with fresh counters. */
const AgentState = Annotation.Root({
  /** Only ever appended to: an edit would spoil the prompt cache and the signatures of thinking blocks. */
  messages: Annotation<MessageParam[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  turns: sum(),
  /** Characters of source shown to the planner. */
  sourceRead: sum(),
  /** The last change that the planner put to `impact_of`. */
  explored: Annotation<ChangeRequest | undefined>(),
  conclusion: Annotation<Conclusion>(),
});

type AgentState = typeof AgentState.State;

//   rank → agent ⇄ tools
//            └──→ finalize
//
// `rank` opens the conversation with the graph's answer. That is computed before this module loads (see draft.ts), so
// that it reaches the client at once and outlives any failure here.
export async function runGraph(run: Run, planner: Planner): Promise<Conclusion> {
  const { maxTurns, tokenBudget } = run.settings;
  const pending = (state: AgentState) => toolCallsOf(state.messages.at(-1));
  const mayGoOn = (state: AgentState) =>
    state.turns < maxTurns && run.usage.inputTokens + run.usage.outputTokens < tokenBudget;

  async function finalize(state: AgentState) {
    let last = state.messages.at(-1);
    if (pending(state).length > 0) {
      const stop = declineToolCalls(pending(state), prompt('finalize'));
      last = await planner.next([...state.messages, stop], { tools: false });
    }
    return { conclusion: await planner.conclude(textOf(last), state.explored) };
  }

  const graph = new StateGraph(AgentState)
    .addNode('rank', () => ({ messages: planner.open() }))
    .addNode('agent', async (state) => ({ messages: [await planner.next(state.messages, { tools: true })], turns: 1 }))
    .addNode('tools', (state) => runToolCalls(run, pending(state), state.sourceRead))
    .addNode('finalize', finalize)
    .addEdge(START, 'rank')
    .addEdge('rank', 'agent')
    .addConditionalEdges('agent', (state) => (pending(state).length > 0 && mayGoOn(state) ? 'tools' : 'finalize'))
    .addEdge('tools', 'agent')
    .addEdge('finalize', END)
    .compile();

  keepLangSmithOff();
  const { conclusion } = await graph.invoke({}, { signal: run.signal, recursionLimit: 2 * maxTurns + 5 });
  return conclusion;
}
