import { audienceOfSetUp, type Conventions, launches } from '../conventions.ts';

export const conventions: Conventions = {
  bareCalls: true,
  forwarders: ['method_missing'],
  manifest: /Gemfile|[^/]*\.gemspec/,
  build: /Rakefile|\.ruby-version/,
  runner: /\.rspec/,
  tool: /\.rubocop[\w-]*\.ya?ml/,
  classBodiesRun: true,
  makesByName: true,
  protocols: /^(?:dump|load)$/,
  audienceOf: audienceOfSetUp,
  signs: [launches(/Open3/, 'call', 'receiver', /Open3/), launches(/popen/, 'call', 'method', /popen/)],
};
