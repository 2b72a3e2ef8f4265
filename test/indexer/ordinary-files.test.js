import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { MAX_FILE_BYTES } from '../../src/indexer/files/classify.ts';
import { parsingOf } from '../../src/languages/paths.ts';
import { scratchCatalog } from '../support/indexed.js';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

const SOURCE = '# café\ndef greet():\n    pass\n\ndef main():\n    greet()\n';
const { catalog } = await scratchCatalog();
let count = 0;

async function index(source, options) {
  const report = await catalog.index({ source, name: `repo-${count++}` }, options);
  const { snapshot } = await catalog.open(report.manifest.name);
  const statuses = Object.fromEntries(snapshot.graph.files.map(({ path, status }) => [path, status]));
  return { report, snapshot, statuses, codes: report.warnings.map(({ code }) => code) };
}

test('every encoding, line end and kind of name gives the same text and the same graph', async () => {
  const files = {
    'crlf.py': SOURCE.replaceAll('\n', '\r\n'),
    'cr.py': SOURCE.replaceAll('\n', '\r'),
    'mark.py': `\uFEFF${SOURCE}`,
    'utf16le.py': Buffer.from(`\uFEFF${SOURCE.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'utf16be.py': Buffer.from(`\uFEFF${SOURCE}`, 'utf16le').swap16(),
    'latin1.py': Buffer.from(SOURCE, 'latin1'),
    'with space/größe 名.py': SOURCE,
    '-dash/"quoted"#1.py': SOURCE,
  };
  const { snapshot } = await index(scratchRepo(files).folder);
  const { graph } = snapshot;
  const texts = await snapshot.texts(Object.keys(files));
  for (const path of Object.keys(files)) {
    assert.equal(texts.get(path), SOURCE, path);
    const uses = graph.edgesTo(graph.node(`${path}#greet`)).map(({ from, line }) => [graph.symbol(from).id, line]);
    assert.deepEqual(uses, [[`${path}#main`, 6]]);
  }
});

test('ignored and binary files are left out, and vendored, minified and huge ones are not parsed', async () => {
  const repo = scratchRepo({
    '.gitignore': 'build/\n',
    'build/out.py': SOURCE,
    'logo.png': 'by its name',
    'clip.ts': Buffer.from([0x47, 0, 0, 1, 2, 0, 0xff]),
    'zero.js': `const separator = '\0';\n${'// A line of text.\n'.repeat(20)}`,
    'vendor/lib/test_lib.py': SOURCE,
    'app/vendor/model.py': SOURCE,
    'jquery.min.js': 'function a(){}',
    'bundle.js': 'function a(){};'.repeat(500),
    'huge.py': '#'.repeat(MAX_FILE_BYTES + 1),
    'empty.py': '',
    'notes.md': 'Words',
  });
  repo.write({ 'node_modules/left/index.js': '' });
  const { statuses, snapshot } = await index(repo.folder);
  assert.match(statuses['zero.js'], /parsed|partial/);
  delete statuses['zero.js'];
  assert.deepEqual(statuses, {
    '.gitignore': 'text',
    'app/vendor/model.py': 'parsed',
    'bundle.js': 'minified',
    'empty.py': 'parsed',
    'huge.py': 'too_large',
    'jquery.min.js': 'minified',
    'notes.md': 'text',
    'vendor/lib/test_lib.py': 'vendored',
  });
  assert.equal(snapshot.manifest.counts.testFiles, 0);
  assert.equal(snapshot.graph.nodesIn('bundle.js').length, 1);
});

test('a half-typed file is counted and named, and what is whole in it is kept', async () => {
  const { report, snapshot } = await index(scratchRepo({ 'a.py': `${SOURCE}\ndef broken(a,\n` }).folder);
  assert.deepEqual([report.unparsed, report.manifest.counts.unparsed], [['a.py'], 1]);
  assert.notEqual(snapshot.graph.node('a.py#greet'), undefined);
});

test('a fault that one file sets off, in extraction or in resolution, fails that file alone', async (t) => {
  const fault = () => {
    throw new TypeError('A fault');
  };
  t.mock.method(parsingOf('page.vue').dialect, 'prepare', fault);
  const { language } = parsingOf('b.ts');
  const family = Object.getOwnPropertyDescriptor(language, 'family');
  t.after(() => Object.defineProperty(language, 'family', family));
  const failOnceParsed = ({ phase, done, total }) =>
    phase === 'parsing' && done === total && Object.defineProperty(language, 'family', { get: fault });
  const warn = t.mock.method(process, 'emitWarning', () => {});
  const files = {
    'a.py': SOURCE,
    'page.vue': '<script></script>',
    'b.ts': 'export const b = 1;\n',
  };
  const { report, statuses, snapshot } = await index(scratchRepo(files).folder, { onProgress: failOnceParsed });
  assert.deepEqual(statuses, { 'a.py': 'parsed', 'b.ts': 'failed', 'page.vue': 'failed' });
  assert.deepEqual([report.unparsed, report.manifest.counts.unparsed], [['b.ts', 'page.vue'], 2]);
  assert.notEqual(snapshot.graph.node('b.ts#b'), undefined);
  assert.match(warn.mock.calls[0].arguments[0], /page\.vue.*A fault/);
});

test('a fault in following one use leaves that use unresolved, and the rest of its file whole', async (t) => {
  t.mock.method(parsingOf('b.ts').language, 'locate', () => {
    throw new TypeError('A fault');
  });
  const files = {
    'b.ts': "import { far } from './c';\nfunction near() {}\nexport function b() {\n  far();\n  near();\n}\n",
    'c.ts': 'export function far() {}\n',
  };
  const { statuses, snapshot } = await index(scratchRepo(files).folder);
  assert.deepEqual(statuses, { 'b.ts': 'parsed', 'c.ts': 'parsed' });
  const { graph } = snapshot;
  assert.deepEqual(
    graph.edgesTo(graph.node('b.ts#near')).map(({ line }) => line),
    [5],
  );
  assert.deepEqual(
    graph.unresolvedNamed('far').map(({ line }) => line),
    [4],
  );
});

test('no link is followed, not even one that replaces a tracked folder', async () => {
  const outside = scratchFolder();
  writeFiles(outside, { 'a.py': 'outside = 1\n' });
  const repo = scratchRepo({ 'main.py': SOURCE, 'lib/a.py': SOURCE });
  rmSync(join(repo.folder, 'lib'), { recursive: true });
  const plain = scratchFolder();
  writeFiles(plain, { 'main.py': SOURCE });
  for (const folder of [repo.folder, plain]) {
    symlinkSync(outside, join(folder, 'lib'));
    symlinkSync(join(outside, 'a.py'), join(folder, 'linked.py'));
    symlinkSync('.', join(folder, 'loop'));
    const { statuses, codes } = await index(folder);
    assert.deepEqual(statuses, { 'main.py': 'parsed' });
    assert.ok(codes.includes('symlinks'));
  }
});

test('a submodule is left out and named', async () => {
  const repo = scratchRepo({ 'main.py': SOURCE });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', scratchRepo({ 'a.py': SOURCE }).folder, 'sub');
  const { statuses, report } = await index(repo.folder);
  assert.deepEqual(Object.keys(statuses), ['.gitmodules', 'main.py']);
  assert.match(report.warnings[0].message, /Submodules.*: sub\.$/);
  assert.deepEqual((await index(join(repo.folder, 'sub'))).statuses, { 'a.py': 'parsed' });
});

test('a linked working tree has its own files and its own HEAD', async () => {
  const repo = scratchRepo({ 'old.py': SOURCE });
  repo.commit({ 'new.py': SOURCE });
  const linked = join(scratchFolder(), 'linked');
  repo.git('worktree', 'add', '-q', linked, 'HEAD~');
  const { statuses, snapshot, codes } = await index(linked);
  assert.deepEqual([statuses, snapshot.commits.length, codes], [{ 'old.py': 'parsed' }, 1, []]);
});

test('a shallow clone says so until it is deepened, and a sparse one says what it lacks', async () => {
  const repo = scratchRepo({ 'a.py': SOURCE });
  repo.commit({ 'lib/b.py': SOURCE });
  const clone = scratchFolder();
  execFileSync('git', ['clone', '-q', '--depth=1', pathToFileURL(repo.folder).href, clone]);
  const { codes, report } = await index(clone);
  assert.match(codes.join(), /^shallow/);
  execFileSync('git', ['-C', clone, 'fetch', '-q', '--unshallow']);
  const deep = await catalog.open(report.manifest.name);
  assert.deepEqual([deep.warnings, deep.snapshot.commits.length], [[], 2]);
  execFileSync('git', ['-C', clone, 'sparse-checkout', 'set', '--cone']);
  assert.match((await catalog.open(report.manifest.name)).warnings[0].message, /sparse.*lib\/b\.py/);
});

test('a repository with no commit and a folder with no git are indexed without history', async () => {
  const files = { 'a.py': SOURCE, '.gitignore': '*.log\n', 'x.log': '', 'keep/.gitignore': '!y.log', 'keep/y.log': '' };
  for (const folder of [scratchRepo().folder, scratchFolder()]) {
    writeFiles(folder, files);
    const { statuses, codes, report } = await index(folder);
    assert.deepEqual(Object.keys(statuses), ['.gitignore', 'a.py', 'keep/.gitignore', 'keep/y.log']);
    assert.deepEqual([codes, report.manifest.commit], [['no_history'], undefined]);
  }
});
