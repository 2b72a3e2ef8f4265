import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { Annotation } from '@langchain/langgraph';
import type { ChangeRequest } from '../model/impact.ts';
import type { Conclusion } from './conclude.ts';

const sum = () => Annotation<number>({ reducer: (total, more) => total + more, default: () => 0 });

/** The state of one question. Every question of a thread starts with fresh counters. */
export const AgentState = Annotation.Root({
  /** Only ever appended to: an edit would spoil the prompt cache and the signatures of thinking blocks. */
  messages: Annotation<MessageParam[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  turns: sum(),
  /** Characters of source shown to the planner. */
  sourceRead: sum(),
  /** The last change that the planner put to `impact_of`. */
  explored: Annotation<ChangeRequest | undefined>(),
  conclusion: Annotation<Conclusion>(),
});

export type AgentState = typeof AgentState.State;
