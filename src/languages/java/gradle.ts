import { parse } from 'smol-toml';
import { asString, asTable, dig, entriesOf } from '../loose-data.ts';
import type { ProjectFile, Requirement } from '../packaging.ts';

const COORDINATES = /^[ \t]*(\w+)[ (]+(?:(?:enforcedP|p)latform\()?(["'])([\w.-]+:[\w.-]+)(?::([^"']+))?\2\)*[ \t]*$/gm;
const VARIABLE = /^[ \t]*(?:def |va[lr] |ext\.)?(\w+)[ \t]*=[ \t]*(["'])(\d[\w.+-]*)\2[ \t]*$/gm;
const withoutComments = (text: string) =>
  text.replace(/^[ \t]*(?:\/\/.*|\/\*[^]*?\*\/)/gm, '').replace(/[ \t]\/\/ .*/g, '');
const linesOf = (text: string) => text.match(/\S.*\S|\S/g) ?? [];

/** A build script is a program. Its plain dependency lines and its versions are understood, and the rest is a setting. */
export function readBuildScript(source: string): ProjectFile {
  const text = withoutComments(source);
  const variables = new Map([...text.matchAll(VARIABLE)].map(([, name = '', , value]) => [name, value]));
  const requires: Requirement[] = [];
  const rest = text.replace(COORDINATES, (line, configuration: string, _quote, name: string, version: string = '') => {
    if (configuration === 'classpath') return line;
    const filled = version.replace(/\$\{?(\w+)\}?/g, (whole, key: string) => variables.get(key) ?? whole);
    const runs = /checkstyle|detekt|ktlint|pmd|spotbugs|dokka/i.test(configuration) ? 'never' : 'unasked';
    requires.push({ name, version: filled, detail: configuration, runs });
    return '';
  });
  const isUnderstood = (name: string) =>
    name === 'version' || (rest.split(name).length === 2 && text.split(name).length > 2);
  const group = /^\s*group\s*=?\s*["']([\w.-]+)/m.exec(text)?.[1];
  return {
    publishes: group && `${group}:*`,
    requires,
    settings: linesOf(rest.replace(VARIABLE, (line, name: string) => (isUnderstood(name) ? '' : line))),
    values: Object.fromEntries([...variables].filter(([name]) => name !== 'version' && isUnderstood(name))),
  };
}

export function readSettingsScript(source: string): ProjectFile {
  const include = /^\s*include\b[\s(]*(?:["'][^"']+["'][\s,]*)+\)?/gm;
  const text = withoutComments(source);
  return {
    settings: linesOf(text.replace(include, '')),
    entries:
      text
        .match(include)
        ?.join()
        .match(/["'][^"']+["']/g) ?? [],
  };
}

export function readProperties(text: string): ProjectFile {
  const lines = linesOf(text).filter((line) => !/^[#!]|^(?:version|VERSION_NAME|POM_\w+)\s*=/.test(line));
  const [group] = /(?<=^(?:group|GROUP)\s*=\s*)\S+/m.exec(text) ?? [];
  return { publishes: group && `${group}:*`, settings: lines };
}

export function readCatalog(text: string): ProjectFile {
  const catalog = parse(text);
  const versionOf = (entry: unknown) => {
    const reference = asString(dig(entry, 'version.ref'));
    const version = reference === undefined ? dig(entry, 'version') : asTable(catalog.versions)[reference];
    return asString(version) ?? JSON.stringify(version) ?? '';
  };
  const requires = entriesOf(catalog.libraries).map(([, entry]): Requirement => {
    const { module, group, name } = asTable(entry);
    const [owner, artifact, version] = (
      asString(entry) ??
      asString(module) ??
      `${String(group)}:${String(name)}`
    ).split(':');
    return { name: `${owner}:${artifact}`, version: version ?? versionOf(entry), runs: 'unasked' };
  });
  const plugins = entriesOf(catalog.plugins).filter(
    ([name]) => !/spotless|detekt|ktlint|dokka|publish|japicmp/i.test(name),
  );
  const referred = new Set(
    [catalog.libraries, catalog.plugins].flatMap(entriesOf).map(([, entry]) => dig(entry, 'version.ref')),
  );
  return {
    requires,
    // A new entry does nothing until a build script names it.
    entries: [
      ...plugins.map(([name, entry]) => `${name} ${asString(entry) ?? versionOf(entry)}`),
      ...[...entriesOf(catalog.bundles), ...entriesOf(catalog.versions).filter(([name]) => !referred.has(name))].map(
        (entry) => JSON.stringify(entry),
      ),
    ],
  };
}

export function readGradleLock(text: string): ProjectFile {
  const lines = linesOf(text).filter((line) => !/^#|^empty=/.test(line));
  const requires = lines.map((line): Requirement => {
    const [, name, version, configurations = ''] = /^([^:\s]+:[^:]+):([^=]+)=?(.*)$/.exec(line) ?? [];
    if (name === undefined || version === undefined) throw new Error(`"${line.slice(0, 40)}" is no dependency`);
    return { name, version, runs: /^$|classpath|processor/i.test(configurations) ? 'unasked' : 'never' };
  });
  return { requires };
}
