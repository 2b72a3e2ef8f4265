import { importsTestFrom, installed, JAVASCRIPT, uses } from './javascript.ts';
import { literalsIn } from './literals.ts';
import { escapeGlob, globsIn } from './patterns.ts';
import { type Folder, folderOf, isWithin, joined, wayTo } from './project.ts';
import { anyOf, asOperand, type Job, type Runner } from './runner.ts';

/** The values of a key in a .mocharc or in package.json. In YAML it is on the key's line, or in a list below. */
function listed(folder: Folder, key: string): string[] {
  const name = folder.names.find((file) => file.startsWith('.mocharc'));
  if (!name) return literalsIn(folder.text('package.json')).get(`mocha.${key}`)?.strings ?? [];
  if (!/\.ya?ml$/.test(name)) return literalsIn(folder.text(name)).get(key)?.strings ?? [];
  const block = new RegExp(String.raw`^${key}:(.*(?:\n *- .*)*)`, 'm').exec(folder.text(name) ?? '')?.[1] ?? '';
  return [...block.matchAll(/'([^']+)'|"([^"]+)"|#.*|([^\s,[\]-][^\s\]]*)/g)].flatMap(
    (m) => m[1] ?? m[2] ?? m[3] ?? [],
  );
}

/** Paths from a configuration or a script run beside ours, so the way to narrow them is to name all others. */
function ignoringOthers({ project, tests, folder }: Job): string[] {
  const wanted = new Set(tests);
  // A file such as test/setup.js may hold the hooks of all.
  const isTest = (path: string) =>
    project.role(path) === 'test' && !/setup|hook|helper|bootstrap|global|init|common/i.test(path);
  const others = project.paths.filter((path) => JAVASCRIPT.files.test(path) && isWithin(path, folder) && isTest(path));
  return others.filter((path) => !wanted.has(path)).map((path) => `--ignore=**/${escapeGlob(wayTo(path, folder))}`);
}

export const mocha: Runner = {
  ...JAVASCRIPT,
  name: 'mocha',
  programs: ['mocha', '_mocha', 'ts-mocha'],
  command: ['npx', 'mocha'],
  sign: importsTestFrom('mocha'),
  configs: /^(?:package\.json|\.mocharc\.(?:[cm]?js|jsonc?|ya?ml))$/,
  suitesIn(folder, project) {
    if (folder.names.every((name) => name === 'package.json') && !uses(folder, 'mocha', /\b_?mocha\b/)) return [];
    const specs = listed(folder, 'spec');
    const asked = globsIn(folder.path, specs);
    const ignored = globsIn(folder.path, [...listed(folder, 'ignore'), ...listed(folder, 'exclude')]);
    const collects = (path: string) => (ignored(path) ? false : asked(path) || undefined);
    return [{ collects, fixedPaths: specs.length > 0, command: installed(project, folder, 'mocha') }];
  },
  valued:
    anyOf(`-[gfjnORrstu] --f?grep --jobs --reporter(?:-options?)? --require --import --loader --slow --timeout --ui
    --retries --extension --file --ignore --exclude --config --package --node-option --globals?`),
  overrules: anyOf('--config --package --spec'),
  select(job) {
    const { suite, project, folder, fixedOperands, operands } = job;
    if (operands.length === 0 && (suite.fixedPaths || fixedOperands.length > 0))
      return [job.atEnd(ignoringOthers(job))];
    // With no path Mocha loads every file in ./test, so a helper there may set up all tests.
    const isHelper = (path: string) =>
      folderOf(path) === joined(folder, 'test') && /\.[cm]?js$/.test(path) && project.role(path) === 'support';
    const helpers =
      operands.length > 0 ? [] : project.paths.filter(isHelper).map((path) => asOperand(wayTo(path, folder)));
    return [job.asOperands([...helpers, ...job.paths])];
  },
};
