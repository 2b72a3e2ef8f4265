import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder } from '../support/scratch.js';

/** An app whose answers a test dictates, for what a real one cannot be made to do on cue. By default it echoes the request. */
export const scriptedApp = ({ env, ...parts } = {}) => ({
  settings: readSettings({ AFTERSHOCK_HOME: scratchFolder(), ...env }),
  registry: { tools: [] },
  impact: async (request, { caller }) => ({ request, caller, tests: [] }),
  ping: async () => {},
  ...parts,
});
