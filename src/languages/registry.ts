import { c } from './c/index.ts';
import { cpp } from './cpp/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { kotlin } from './kotlin/index.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { scala } from './scala/index.ts';
import { svelte } from './svelte/index.ts';
import { typescript } from './typescript/index.ts';
import { vue } from './vue/index.ts';

/** The languages that are parsed. */
export const LANGUAGES: readonly Language[] = [
  python,
  javascript,
  typescript,
  vue,
  svelte,
  go,
  java,
  kotlin,
  scala,
  csharp,
  php,
  ruby,
  rust,
  c,
  cpp,
];
