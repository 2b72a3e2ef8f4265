import type { Conventions } from '../conventions.ts';
import { launches } from '../sign-rule.ts';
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
  signs: [
    launches(/Command/, 'call_expression', 'function', /(?:\w+::)*Command::(?:new|cargo_bin)/),
    {
      kind: 'example',
      hint: /```/,
      pattern: /^[ \t]*\/\/[/!][ \t]*```.*\n(?:[ \t]*\/\/[/!].*\n)*?[ \t]*\/\/[/!][ \t]*```/gm,
      // A block in another language, or one that is ignored, is not compiled.
      except: /^.*```[ \t]*(?!(?:(?:rust|no_run|should_panic|compile_fail|edition\d+|E\d+)[, ]*)*\n)[^\s]/,
    },
  ],
};
