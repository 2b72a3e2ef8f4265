import { behave } from './behave.ts';
import { cargo, nextest } from './cargo.ts';
import { ctest } from './ctest.ts';
import { cucumber } from './cucumber.ts';
import { django } from './django.ts';
import { dotnet } from './dotnet.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { jest } from './jest.ts';
import { maven } from './maven.ts';
import { minitest, rake } from './minitest.ts';
import { mocha } from './mocha.ts';
import { node } from './node.ts';
import { phpunit } from './phpunit.ts';
import { playwright } from './playwright.ts';
import { pytest } from './pytest.ts';
import { rspec } from './rspec.ts';
import type { Runner } from './runner.ts';
import { unittest } from './unittest.ts';
import { vitest } from './vitest.ts';

/** Where two in one folder could run a test, the earlier one gets it. */
export const RUNNERS: readonly Runner[] = [
  [pytest, django, unittest],
  [vitest, jest, mocha, node, playwright],
  [cucumber, behave],
  [go, cargo, nextest, maven, gradle, dotnet, ctest],
  [rspec, minitest, rake, phpunit],
].flat();

export const runnerNamed = (name: string | undefined): Runner | undefined =>
  RUNNERS.find((runner) => runner.name === name);
