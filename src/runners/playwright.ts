import { importsTestFrom, installed, JAVASCRIPT, lenient, SCRIPT_NAMES_PATHS, wholeIf } from './javascript.ts';
import { type Literal, literalsIn } from './literals.ts';
import { globsIn, type Matcher, regExpsOf } from './patterns.ts';
import { isWithin, joined, wayTo } from './project.ts';
import { anyOf, escapeRegExp, type Runner, type Settings } from './runner.ts';

function matcherOf({ strings, regExps }: Literal): Matcher {
  const patterns = regExpsOf(regExps);
  const anywhere = globsIn(
    '',
    strings.map((glob) => `**/${glob}`),
  );
  return (path) => anywhere(path) || patterns?.(path) === true;
}

function settingsOf(folder: string, literals: ReadonlyMap<string, Literal>): Settings {
  const [dir, match, ignore] = ['testDir', 'testMatch', 'testIgnore'].map((key) => literals.get(key));
  const root = joined(folder, (dir?.complete && dir.strings[0]) || '');
  const partial = dir?.complete === false || literals.has('projects.testDir') || literals.has('projects.testMatch');
  const [matches, ignores] = [match && matcherOf(match), ignore && matcherOf(ignore)];
  return {
    collects(path) {
      if (!isWithin(path, root)) return literals.has('projects.testDir') || dir?.complete === false ? undefined : false;
      if (ignores?.(path)) return partial ? undefined : false;
      if (matches) return matches(path) || (partial || !match?.complete ? undefined : false);
      // Without a folder of its own it would claim the unit tests too.
      return root !== folder && /\.(?:test|spec)\.\w+$/.test(path) ? true : undefined;
    },
    outward: !isWithin(root, folder),
    whole: wholeIf(match, false, false),
    filters: true,
  };
}

export const playwright: Runner = {
  ...JAVASCRIPT,
  name: 'playwright',
  programs: ['playwright test'],
  command: ['npx', 'playwright', 'test'],
  sign: importsTestFrom(String.raw`@playwright/(?:test|experimental-ct-\w+)|playwright/test`),
  configs: /^playwright[\w.-]*\.config\.[cm]?[jt]s$/,
  suitesIn: (folder, project) =>
    folder.names.map((name) => ({
      ...settingsOf(folder.path, literalsIn(folder.text(name))),
      config: name.startsWith('playwright.config.') ? undefined : name,
      command: installed(project, folder, 'playwright', 'test'),
    })),
  valued: anyOf(`-[cgju] --config --grep(?:-invert)? --workers --project --reporter --retries --shard --output --trace
    --browser --(?:global-)?timeout --max-failures --repeat-each --update-snapshots`),
  unsafe: anyOf('--only-changed --last-failed --test-list'),
  configOption: anyOf('-c --config'),
  select(job) {
    if (job.fixedOperands.length > 0) return SCRIPT_NAMES_PATHS;
    // Each argument is a regular expression, which is tried on the absolute path.
    const patterns = job.tests.map((path) => wayTo(path, job.suite.folder).replace(/^(?:\.\.\/)+/, ''));
    const ours = patterns.map((path) => `${escapeRegExp(path).replace(/^-/, '[-]')}$`);
    const flags = lenient(job, '--pass-with-no-tests');
    return [flags.length > 0 ? job.atEnd([...flags, ...ours]) : job.asOperands(ours)];
  },
};
