import { type Conventions, launches } from '../conventions.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  splitTypes: true,
  manifest: /[^/]*\.csproj/,
  build: /global\.json|[^/]*\.(?:sln|props|targets)/,
  runner: /[^/]*\.runsettings/,
  signs: [launches(/ProcessStartInfo/, 'object_creation_expression', 'type', /ProcessStartInfo/)],
};
