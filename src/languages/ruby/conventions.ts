import { audienceOfSetUp, type Conventions } from '../conventions.ts';
import { launches, matching, withField } from '../sign-rule.ts';

export const conventions: Conventions = {
  bareCalls: true,
  forwarders: ['method_missing'],
  manifest: /Gemfile|[^/]*\.gemspec/,
  build: /Rakefile|\.ruby-version/,
  runner: /\.rspec/,
  tool: /\.rubocop[\w-]*\.ya?ml/,
  classBodiesRun: true,
  makesByName: true,
  heirHook: 'inherited',
  protocols: /^(?:dump|load)$/,
  audienceOf: audienceOfSetUp,
  signs: [
    launches(/Open3/, 'call', 'receiver', /Open3/),
    launches(/popen/, 'call', 'method', /popen/),
    {
      kind: 'lookup',
      hint: /send|const_get|method\(/,
      query: withField('call', 'method', /(?:public_|__)?send(?:__)?|const_get|method/),
    },
    {
      kind: 'step',
      hint: /^(?:Given|When|Then)\b/m,
      query: `(call method: (_) @_f arguments: (_ . (_) @text) ${matching('_f', /^(?:Given|When|Then|And|But)$/)}) @it`,
    },
  ],
};
