// Joins src/ into a few chunks. Loaded one by one, its modules and zod's would take longer than a query does.
import { globSync, readFileSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { build } from 'rolldown';

/** What every query loads. All other libraries are imported from node_modules, when they are needed. */
export const BUNDLED_LIBRARIES = [
  'zod',
  'birpc',
  'commander',
  'picocolors',
  'fastest-levenshtein',
  'lru-cache',
  'ignore',
  'picomatch',
  'js-tokens',
  'shell-quote',
  '@exodus/bytes',
  'jsonc-parser',
  'smol-toml',
];

const placeOf = (id) => relative('src', id).split(sep).join('/');

/** Each is one chunk, with all that it imports and no earlier one holds. Node takes a millisecond to find any module. */
const LAYERS = {
  base: /^(app|cli\/(setup|exit-status|print\/progress)|store\/sqlite\/backend)\.ts$/,
  topics: /^(languages\/(signs|spelled|scenarios|import-sources)|model\/outline|contracts\/templates\/markup)\.ts$/,
  answer:
    /^(impact\/answer\/(consequences|wanted)|runners\/commands|cli\/(query|change-arguments|cuts)|present\/answer\/recording-note)\.ts$/,
  tools: /^(tools\/registry|agent\/(impact|threads))\.ts$/,
  update: /^(indexer\/pipeline\/update-index|store\/write-update)\.ts$/,
  extract: /^extract\/extract-facts\.ts$/,
};
const groups = Object.entries(LAYERS).map(([name, roots], place, all) => ({
  name,
  priority: all.length - place,
  test: (id) => roots.test(placeOf(id)),
}));

const TO_DIST = '__TO_DIST__';

/** A module keeps the `import.meta` of its own place below dist/, whichever chunk it lands in. */
const keepPlaces = {
  name: 'keep-places',
  transform(code, id) {
    const place = placeOf(id).replace(/\.ts$/, '.js');
    if (place.startsWith('..')) return null;
    const values = {
      url: `new URL('${TO_DIST}${place}', import.meta.url).href`,
      dirname: `process.getBuiltinModule('path').resolve(import.meta.dirname, '${TO_DIST}${place}/..')`,
    };
    return code.replace(/import\.meta\.(url|dirname)/g, (_, key) => values[key]);
  },
  renderChunk: (code, { fileName }) => code.replaceAll(TO_DIST, `./${'../'.repeat(fileName.split('/').length - 1)}`),
};

/** V8 reads the fitted weights several times as fast through `JSON.parse` as it does as an object literal. */
const jsonAsText = {
  name: 'json-as-text',
  load(id) {
    if (!id.endsWith('weights.json')) return null;
    const json = JSON.stringify(JSON.parse(readFileSync(id, 'utf8')));
    return { code: `export default JSON.parse(${JSON.stringify(json)});`, moduleType: 'js' };
  },
};

export async function bundle() {
  const entries = globSync(['cli/main.ts', 'client/client.ts', '**/*-{thread,process}.ts'], {
    cwd: 'src',
    exclude: ['**/start-process.ts'],
  });
  await build({
    input: Object.fromEntries(entries.map((path) => [path.split(sep).join('/').slice(0, -3), `src/${path}`])),
    platform: 'node',
    // The `main` of jsonc-parser is UMD, whose imports a bundler cannot follow.
    resolve: { mainFields: ['module', 'main'] },
    external: (id) =>
      !id.startsWith('.') && !isAbsolute(id) && !BUNDLED_LIBRARIES.some((name) => `${id}/`.startsWith(`${name}/`)),
    plugins: [keepPlaces, jsonAsText],
    checks: { pluginTimings: false },
    output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', comments: false, codeSplitting: { groups } },
  });
}
