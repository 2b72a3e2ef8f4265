import { classesIn, featureAmong, JVM } from './classes.ts';
import { folderOf, isWithin, joined, nearest, type Project, upFrom, wayTo } from './project.ts';
import { anyOf, type Runner } from './runner.ts';

// The names that Surefire and Failsafe take by default.
const UNIT = /^Test|Tests?$|TestCase$/;
const INTEGRATION = /^IT|IT$|ITCase$/;
const REACHES_FAILSAFE = anyOf('verify install deploy integration-test failsafe:\\S+');

const pomIn = (project: Project, folder: string) =>
  (project.text(joined(folder, 'pom.xml')) ?? '').replace(/<!--[^]*?-->/g, '');
const pluginIn = (pom: string, name: string) =>
  [...pom.matchAll(new RegExp(`<artifactId>${name}</artifactId>[^]*?</plugin>`, 'g'))].join('');

function isModule(folder: string, project: Project): boolean {
  const listsIt = (above: string) =>
    [...pomIn(project, above).matchAll(/<(?:module|subproject)>\s*([^<\s]+)/g)].some(
      ([, way]) => joined(above, String(way).replace(/pom\.xml$/, '')) === folder,
    );
  return folder !== '' && upFrom(folderOf(folder)).some(listsIt);
}

export const maven: Runner = {
  ...JVM,
  name: 'maven',
  programs: ['mvn', 'mvnw', 'mvnd'],
  command: ['mvn', 'test'],
  operands: 'tasks',
  configs: /^pom\.xml$/,
  suitesIn({ path }, project) {
    if (isModule(path, project)) return [];
    const wrapper = nearest(project, path, 'mvnw');
    const poms = project.paths
      .filter((file) => isWithin(file, path) && /(?:^|\/)pom\.xml$/.test(file))
      .map((file) => pomIn(project, folderOf(file)));
    const plugins = (name: string) => poms.map((pom) => pluginIn(pom, name)).join('');
    const failsafe = plugins('maven-failsafe-plugin');
    return [
      {
        command: [
          wrapper === undefined ? 'mvn' : `./${wayTo(joined(wrapper, 'mvnw'), path)}`,
          failsafe ? 'verify' : 'test',
        ],
        whole(words) {
          const verifies = words.some((word) => REACHES_FAILSAFE.test(word));
          if (
            /<(?:includes|excludes|suiteXmlFiles|test)(?:File)?>/.test(
              plugins('maven-surefire-plugin') + (verifies ? failsafe : ''),
            )
          )
            return 'naming tests would overrule the includes and excludes of its pom.xml';
          const checks = verifies && plugins('jacoco-maven-plugin').includes('<goal>check</goal>');
          return checks ? 'a part of the tests would miss its coverage threshold' : undefined;
        },
      },
    ];
  },
  apart: true,
  valued: anyOf('-(?:[PTsDlf]|pl|rf|gs) --(?:projects|activate-profiles|threads|settings|define|file)'),
  unsafe: anyOf(String.raw`(?:-D)?(?:it\.)?test=\S* -D(?:surefire|failsafe)\.(?:in|ex)cludes\S* -f --file`),
  select({ tests, project, words, atEnd }) {
    const classes = [...new Set(tests.flatMap((path) => classesIn(path, project)))];
    const list = (kind: RegExp) => classes.filter((name) => kind.test(name)).join(',');
    const [unit, integration] = [
      list(UNIT),
      words.some((word) => REACHES_FAILSAFE.test(word)) ? list(INTEGRATION) : undefined,
    ];
    if (!unit && !integration) return featureAmong(tests) ?? [];
    // A module that has none of the named tests must not fail. Surefire has no switch that leaves Failsafe on.
    const surefire = [`-Dtest=${unit || 'NoTestIsSelected'}`, '-Dsurefire.failIfNoSpecifiedTests=false'];
    const failsafe = integration
      ? [`-Dit.test=${integration}`, '-Dfailsafe.failIfNoSpecifiedTests=false', '-Dit.failIfNoSpecifiedTests=false']
      : integration === ''
        ? ['-DskipITs']
        : [];
    return featureAmong(tests) ?? [atEnd([...surefire, ...failsafe])];
  },
};
