/** Apart from the rest, so that `--help` can show them without loading the indexer. */
export const DEFAULTS = {
  limit: 300,
  window: 20,
  budgets: [3, 8, 15],
  cutoffs: [0.05, 0.1, 0.25, 0.5],
  seed: 1,
  /** The agent spends tokens, so it gets a sample unless told otherwise. */
  agentSample: 20,
  /** Each costs a run of the suite. */
  breaks: 20,
};
