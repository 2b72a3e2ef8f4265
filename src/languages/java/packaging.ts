import { isWithin, namesLike, type Packaging } from '../packaging.ts';
import { readBuildScript, readCatalog, readGradleLock, readProperties, readSettingsScript } from './gradle.ts';
import { readPom } from './maven.ts';

/** Well-known artifacts whose packages do not start with their group. One that is missed counts as a plug-in. */
const PACKAGES: Record<string, string> = {
  'com.google.guava': 'com.google.common',
  'com.google.code.gson': 'com.google.gson',
  'com.fasterxml.jackson.core': 'com.fasterxml.jackson',
  'com.squareup.okhttp3': 'okhttp3',
  'com.squareup.okio': 'okio',
  'com.squareup.retrofit2': 'retrofit2',
  'joda-time': 'org.joda.time',
};

export const packaging: Packaging = {
  ecosystem: 'Maven',
  readers: [
    [/pom\.xml/, readPom],
    [/settings\.gradle(?:\.kts)?/, readSettingsScript],
    [/build\.gradle(?:\.kts)?/, readBuildScript],
    [/gradle\.properties/, readProperties],
    [/[^/]*\.versions\.toml/, readCatalog],
    [/gradle\.lockfile/, readGradleLock],
  ],
  importsOf(name) {
    const [group = '', artifact = ''] = name.split(':');
    const word = artifact.replace(/-.*/, '');
    // A company's name alone is the group of many unrelated libraries.
    const guess = group.split('.').length === 2 && !group.endsWith(word) ? `${group}.${word}` : group;
    const start = word === 'commons' ? `org.apache.${artifact.replace('-', '.')}` : (PACKAGES[group] ?? guess);
    return (source) => isWithin(source, start, '.');
  },
  // A container starts with all that is on the class path, and a bill of materials moves packages of any name.
  runners:
    namesLike(`junit:* org.junit* org.testng:* io.kotest:* org.scalatest:* org.springframework* io.quarkus* io.micronaut*
    org.hibernate* org.projectlombok:* org.jetbrains.kotlin:* org.scala-lang:* org.postgresql:* com.mysql:*
    *bom *-dependencies`),
  tools: namesLike(
    'com.puppycrawl.tools:* com.github.spotbugs:* net.sourceforge.pmd:* com.pinterest*:ktlint* *:ktfmt *:google-java-format',
  ),
};
