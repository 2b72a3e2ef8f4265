import { go } from './go.ts';
import { jest } from './jest.ts';
import { pytest } from './pytest.ts';
import type { Runner } from './runner.ts';
import { vitest } from './vitest.ts';

export const RUNNERS: readonly Runner[] = [pytest, go, vitest, jest];

export const runnerNamed = (name: string | undefined): Runner | undefined =>
  RUNNERS.find((runner) => runner.name === name);
