import { parseStringPromise } from 'xml2js';
import { asString, asStrings, asTable, asTables, dig, entriesOf, settingsIn, type Table } from '../loose-data.ts';
import { namesLike, type ProjectFile, type Requirement } from '../packaging.ts';

const NO_SETTING =
  namesLike(`$ version name description url inceptionYear licenses developers contributors organization scm
  issueManagement ciManagement mailingLists distributionManagement reporting modules dependencies dependencyManagement
  properties parent.version build.plugins build.pluginManagement`);
const TOOL_PLUGIN =
  /checkstyle|spotbugs|spotless|pmd|format|javadoc|gpg|release|deploy|publishing|nexus|site|source-plugin|license|japicmp|versions|sonar|cyclonedx/;
const isTool = (plugin: Table) => TOOL_PLUGIN.test(String(plugin.artifactId));

export async function readPom(text: string): Promise<ProjectFile> {
  const pom = asTable(dig(await parseStringPromise(text, { explicitArray: false, trim: true }), 'project'));
  if (!pom.artifactId) throw new Error('it has no artifactId');
  const properties = new Map(entriesOf(pom.properties));
  const filled = (value: unknown) =>
    (asString(value) ?? '').replace(/\$\{([^}]+)\}/g, (whole, key: string) => asString(properties.get(key)) ?? whole);
  const group = filled(pom.groupId ?? dig(pom, 'parent.groupId'));
  const dependencies = ['dependencies', 'dependencyManagement.dependencies'].flatMap((path) =>
    asTables(dig(pom, `${path}.dependency`)),
  );
  const requires = dependencies.map(({ groupId, artifactId, version, ...detail }): Requirement => {
    const name = `${filled(groupId).replace('${project.groupId}', group)}:${filled(artifactId)}`;
    // A module of the same build moves with the project's own version.
    return {
      name,
      version:
        version === (pom.version ?? dig(pom, 'parent.version')) && name.startsWith(`${group}:`) ? '' : filled(version),
      detail,
      runs: 'unasked',
    };
  });
  const plugins = ['build', 'build.pluginManagement'].flatMap((path) => asTables(dig(pom, `${path}.plugins.plugin`)));
  // A parent of another group, such as Spring Boot's, decides versions that no file here spells.
  const parent = filled(dig(pom, 'parent.groupId')) === group ? undefined : dig(pom, 'parent.version');
  const settings = JSON.stringify([settingsIn(pom, NO_SETTING), parent, plugins.filter((plugin) => !isTool(plugin))]);
  // A property that nothing here spells may be read by Maven itself, or by the parent.
  const spelled = (key: string, where: string) => where.includes(`\${${key}}`);
  const isSetting = ([key]: [string, unknown]) => spelled(key, settings) || !spelled(key, text);
  return {
    publishes: `${group}:${filled(pom.artifactId)}`,
    requires,
    settings: [settings, Object.fromEntries([...properties].filter(isSetting))],
    entries: asStrings(dig(pom, 'modules.module')),
    values: Object.fromEntries([...properties].map(([key, value]) => [`\${${key}}`, value])),
  };
}
