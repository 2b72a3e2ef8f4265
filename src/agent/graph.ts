import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import type { Conclusion, Finding } from './conclude.ts';
import { type Planner, textOf, toolCallsOf } from './planners/planner.ts';
import { prompt } from './prompts.ts';
import type { Draft } from './rank.ts';
import type { Run } from './run.ts';
import { declineToolCalls, runToolCalls } from './tool-calls.ts';

const sum = () => Annotation<number>({ reducer: (total, more) => total + more, default: () => 0 });
const list = <Item>() => Annotation<Item[]>({ reducer: (all, more) => [...all, ...more], default: () => [] });

/** The state of one question. Every question of a thread starts with fresh counters. */
const AgentState = Annotation.Root({
  draft: Annotation<Draft>(),
  /** Only ever appended to: an edit would spoil the prompt cache and the signatures of thinking blocks. */
  messages: list<MessageParam>(),
  findings: list<Finding>(),
  turns: sum(),
  /** Characters of source shown to the planner. */
  sourceRead: sum(),
  conclusion: Annotation<Conclusion>(),
});
type AgentState = typeof AgentState.State;

//   rank → agent ⇄ tools
//            └──→ finalize
export async function runGraph(run: Run, graphAnswer: () => Promise<Draft>, planner: Planner): Promise<Conclusion> {
  const { maxTurns } = run.settings;
  const pending = (state: AgentState) => toolCallsOf(state.messages.at(-1));
  const mayGoOn = (state: AgentState) => pending(state).length > 0 && state.turns < maxTurns && planner.room() > 0;

  async function rank() {
    const draft = await graphAnswer();
    return { draft, messages: planner.open(draft) };
  }

  async function finalize(state: AgentState) {
    let last = state.messages.at(-1);
    if (pending(state).length > 0) {
      const stop = declineToolCalls(pending(state), prompt('finalize'));
      last = await planner.next({ ...state, messages: [...state.messages, stop] }, { tools: false });
    }
    return { conclusion: await planner.conclude(state, textOf(last)) };
  }

  const graph = new StateGraph(AgentState)
    .addNode('rank', rank)
    .addNode('agent', async (state) => ({ messages: [await planner.next(state, { tools: true })], turns: 1 }))
    .addNode('tools', (state) => runToolCalls(run, pending(state), state, planner.room()))
    .addNode('finalize', finalize)
    .addEdge(START, 'rank')
    .addEdge('rank', 'agent')
    .addConditionalEdges('agent', (state) => (mayGoOn(state) ? 'tools' : 'finalize'))
    .addEdge('tools', 'agent')
    .addEdge('finalize', END)
    .compile();

  keepLangSmithOff();
  const { conclusion } = await graph.invoke({}, { signal: run.signal, recursionLimit: 2 * maxTurns + 5 });
  return conclusion;
}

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
