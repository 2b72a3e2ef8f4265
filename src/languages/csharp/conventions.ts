import type { Conventions } from '../conventions.ts';
import { launches, withField } from '../sign-rule.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  splitTypes: true,
  manifest: /[^/]*\.csproj/,
  build: /global\.json|[^/]*\.(?:sln|props|targets)/,
  runner: /[^/]*\.runsettings/,
  // Middleware is called by convention.
  protocols: /^(?:Invoke(?:Async)?|Dispose(?:Async)?)$/,
  signs: [
    launches(/ProcessStartInfo/, 'object_creation_expression', 'type', /ProcessStartInfo/),
    {
      kind: 'lookup',
      hint: /\.Get(?:Method|Propert)/,
      query: withField('invocation_expression', 'function', /[^]*\.Get(?:Methods?|Property|Properties)/),
    },
    ...FRAMEWORKS,
  ],
};
