import { classesIn } from './classes.ts';
import { globsIn } from './patterns.ts';
import { joined } from './project.ts';
import { anyOf, type Runner } from './runner.ts';

export const phpunit: Runner = {
  name: 'phpunit',
  programs: ['phpunit', 'phpunit.phar', 'simple-phpunit'],
  command: ['phpunit'],
  operands: 'scope',
  files: /\.php$/,
  holds: /\bextends\s+\S*Test/,
  readsTests: true,
  usual: true,
  configs: /^phpunit(?:\.dist)?\.xml(?:\.dist)?$/,
  suitesIn({ path, names, text }, project) {
    const xml = (text('phpunit.xml') ?? text(String(names[0])) ?? '').replace(/<!--[^]*?-->/g, '');
    const entries = [...xml.matchAll(/<testsuite\b[^]*?<\/testsuite>/g)].flatMap(([suite]) => [
      ...suite.matchAll(/<(directory|file)\b([^>]*)>\s*([^<]*[^<\s])/g),
    ]);
    const globs = entries.map(([, kind, attributes, place]) => {
      const get = (name: string) => new RegExp(`\\b${name}=["']([^"']*)`).exec(String(attributes))?.[1];
      return kind === 'file'
        ? String(place)
        : joined(String(place), `**/${get('prefix') ?? ''}*${get('suffix') ?? 'Test.php'}`);
    });
    const isAsked = globsIn(path, globs);
    // What it leaves out needs no verdict: a filter only ever narrows its own suites.
    const collects = (file: string) => isAsked(file) || undefined;
    return [{ collects, command: project.has(joined(path, 'composer.json')) ? ['vendor/bin/phpunit'] : undefined }];
  },
  valued: anyOf(
    '-[cd] --configuration --bootstrap --testsuite --(?:exclude-)?group --log-\\S+ --coverage-(?!text)\\S+ --order-by',
  ),
  unsafe: anyOf('--filter'),
  select({ tests, project, atEnd }) {
    // Before version 10 it takes one path only, and passes over the rest in silence.
    const classes = [...new Set(tests.flatMap((path) => classesIn(path, project)))];
    return classes.length > 0 ? [atEnd(['--filter', `/\\b(?:${classes.join('|')})::/`])] : [];
  },
};
