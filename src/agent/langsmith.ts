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
export function keepLangSmithOff(): void {
  for (const name of SWITCHES) delete process.env[name];
}
