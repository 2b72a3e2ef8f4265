import type { Warning } from '../model/errors.ts';

/** A reason why the planner gave no answer. The graph's answer stands in, with this as its warning. */
export class PlannerFailure extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  get warning(): Warning {
    return { code: this.code, message: `${this.message} This answer comes from the graph and history alone.` };
  }
}
