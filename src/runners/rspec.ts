import { globsIn } from './patterns.ts';
import { anyOf, byPaths, type Runner, valuesOf } from './runner.ts';

export const rspec: Runner = {
  name: 'rspec',
  programs: ['rspec'],
  command: ['rspec'],
  // With a pattern of the project's own, a spec may have any name. Minitest's files are never among them.
  files: /(?:^|\/)(?!test_)[^/]*(?<!_test)\.rb$/,
  holds: /\bdescribe\b/,
  usual: true,
  configs: /^(?:\.rspec|Gemfile)$/,
  suitesIn({ path, text }) {
    const [options, gems] = [text('.rspec'), text('Gemfile')];
    if (options === undefined && !gems?.includes('rspec')) return [];
    const words = options?.replace(/['"]/g, '').split(/\s+/) ?? [];
    const globs = (option: string) => valuesOf(words, anyOf(option)).flatMap((list) => list.split(/,(?![^{]*\})/));
    const [asked, excluded] = [globs('-P --pattern'), globs('--exclude-pattern')];
    const anywhere = (list: string[]) =>
      globsIn(
        path,
        list.map((glob) => `**/${glob}`),
      );
    const [isAsked, isExcluded] = [anywhere(asked), anywhere(excluded)];
    const collects = (file: string) => (isExcluded(file) ? false : asked.length > 0 ? isAsked(file) : undefined);
    return [{ collects, command: gems === undefined ? undefined : ['bundle', 'exec', 'rspec'] }];
  },
  valued: anyOf(
    '-[IrfoteEpO] --require --format --out --tag --example(?:-matches)? --order --seed --profile --options --default-path',
  ),
  unsafe: anyOf('--exclude-pattern --only-failures --next-failure'),
  overrules: anyOf('-[PO] --pattern --options'),
  select: byPaths,
};
