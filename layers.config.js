// The layering of src/, as rules for oxlint: `npm run layers`. docs/architecture.md says what each layer is for.
// Imports point down, no files import each other in a circle, and src/impact names no language.
import { readdirSync } from 'node:fs';

/** Top to bottom. A layer may import only those on the lines below its own. */
const LAYERS = [
  ['cli', 'client'],
  ['evals'],
  ['server'],
  ['app.ts'],
  ['settings'],
  ['agent'],
  ['tools'],
  ['present'],
  ['indexer'],
  ['navigate'],
  ['impact'],
  ['record', 'history'],
  ['search'],
  ['extract', 'resolve'],
  ['runners'],
  ['embed'],
  ['store', 'git'],
  ['contracts'],
  ['languages'],
  ['diff'],
  ['telemetry'],
  ['model'],
];

/** What a layer may not import although it lies below. */
const NEVER = {
  server: ['store', 'indexer'],
  agent: ['store', 'indexer', 'git', 'embed'],
  tools: ['store', 'indexer'],
  present: ['store', 'indexer'],
  history: ['store', 'indexer', 'git'],
  search: ['store', 'indexer'],
  navigate: ['store', 'indexer'],
  impact: ['store', 'indexer'],
  resolve: ['store', 'git'],
};

const unlisted = readdirSync(new URL('src', import.meta.url)).filter((name) => !LAYERS.flat().includes(name));
if (unlisted.length > 0) throw new Error(`Give these a place in layers.config.js: ${unlisted.join(', ')}`);

const DEPTHS = [0, 1, 2, 3];

function rule(files, toSource, layer, level) {
  const barred = [...LAYERS.slice(0, level + 1).flat(), ...(NEVER[layer] ?? [])].filter((other) => other !== layer);
  const regex = `^${toSource.replaceAll('.', '\\.')}(${barred.join('|')})(/|$)`;
  const message = `src/${layer} may import only the layers that layers.config.js puts below it.`;
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] } };
}

const layerRules = LAYERS.flatMap((peers, level) =>
  peers.flatMap((layer) =>
    layer.endsWith('.ts')
      ? rule(`src/${layer}`, './', layer, level)
      : DEPTHS.map((depth) => rule(`src/${layer}/${'*/'.repeat(depth)}*.ts`, '../'.repeat(depth + 1), layer, level)),
  ),
);

export default {
  categories: { correctness: 'off' },
  plugins: ['import'],
  jsPlugins: ['./scripts/lint/knows-no-language.js'],
  rules: { 'import/no-cycle': ['error', { ignoreTypes: false }] },
  overrides: [...layerRules, { files: ['src/impact/**'], rules: { 'aftershock/knows-no-language': 'error' } }],
};
