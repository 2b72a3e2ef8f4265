import { type Conventions, launches } from '../conventions.ts';

export const conventions: Conventions = {
  splitTypes: true,
  forwarders: ['deref'],
  manifest: /Cargo\.toml/,
  build: /rust-toolchain[^/]*/,
  buildScript: /build\.rs/,
  tool: /\.?(?:rustfmt|clippy)\.toml/,
  testsInSource: true,
  signs: [launches(/Command/, 'call_expression', 'function', /(?:\w+::)*Command::(?:new|cargo_bin)/)],
};
