// Builds dist/: the code, the client's types, the web page, the queries, and the grammars with their licences.
import { execFileSync } from 'node:child_process';
import { copyFileSync, globSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build as buildPage } from 'vite';
import { bundle, BUNDLED_LIBRARIES } from './bundle.js';

function copy(from, to) {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
}

process.chdir(join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });

await bundle();
await buildPage({ configFile: 'web/vite.config.js', logLevel: 'warn' });
const types = ['--noCheck', '--emitDeclarationOnly', '--outDir', 'dist/types'];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...types], { stdio: 'inherit' });

for (const query of globSync('**/*.scm', { cwd: 'src' })) copy(join('src', query), join('dist', query));
const probes = globSync('record/probes/*/*.*', { cwd: 'src' });
for (const probe of probes) copy(join('src', probe), join('dist', probe));
for (const grammar of globSync('node_modules/{,@tree-sitter-grammars/}tree-sitter-*/*.wasm')) {
  copy(grammar, join('dist/grammars', basename(grammar)));
  copy(join(dirname(grammar), 'LICENSE'), join('dist/grammars', `${basename(dirname(grammar))}.LICENSE`));
}
for (const library of BUNDLED_LIBRARIES) {
  for (const licence of globSync(`node_modules/${library}/LICENSE*`)) copy(licence, `dist/chunks/${library}.LICENSE`);
}
