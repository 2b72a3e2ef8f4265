import { type Conventions, launches } from '../conventions.ts';
import { calls } from './calls.ts';

export const conventions: Conventions = {
  calls,
  splitTypes: true,
  forwarders: ['deref'],
  manifest: /Cargo\.toml/,
  build: /rust-toolchain[^/]*/,
  buildScript: /build\.rs/,
  tool: /\.?(?:rustfmt|clippy)\.toml/,
  testsInSource: true,
  signs: [launches(/Command/, 'call_expression', 'function', /(?:\w+::)*Command::(?:new|cargo_bin)/)],
};
