import { parseSyml } from '@yarnpkg/parsers';
import { parseAllDocuments } from 'yaml';
import { asString, asTable, dig, entriesOf, settingsIn, type Table } from '../loose-data.ts';
import type { Locked, ProjectFile } from '../packaging.ts';
import { strictJson } from './manifests.ts';

const KINDS = ['dependencies', 'optionalDependencies', 'devDependencies', 'peerDependencies'];
const wanted = (entry: unknown, kinds = KINDS) => kinds.flatMap((kind) => entriesOf(asTable(entry)[kind]));

/** `@scope/name@range`, where the range may hold more `@`. */
function split(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** One installed folder: the names that lead to it from the root, as Node's search sees them. */
interface Place extends Omit<Locked, 'id' | 'needs'> {
  wants: string[];
}

/** For lockfiles that mirror node_modules. A package finds the nearest copy at or above its own place. */
function fromTree(
  places: Map<string, Place>,
  members: [string, string[]][],
  within: (outer: string, name: string) => string,
) {
  const idOf = ({ name, version }: Place) => `${name}@${version}`;
  const needsAt = (place: string, names: string[]) => {
    const above = place.split('/').map((_, at, parts) => parts.slice(0, parts.length - at).join('/'));
    return names.flatMap((name) => {
      const found = [...above, ''].map((outer) => places.get(within(outer, name))).find(Boolean);
      return found ? idOf(found) : [];
    });
  };
  return {
    locked: [...places].map(([at, place]) => ({ ...place, id: idOf(place), needs: needsAt(at, place.wants) })),
    needsAt,
    members: Object.fromEntries(members.map(([folder, names]) => [folder, needsAt(folder, names)])),
  };
}

const namesIn = (entry: unknown) => wanted(entry).map(([name]) => name);

/** Version 1 nests what later versions list by path. */
const flattened = (outer: unknown, start: string): [string, unknown][] =>
  entriesOf(dig(outer, 'dependencies')).flatMap(([name, entry]) => [
    [`${start}node_modules/${name}`, { ...asTable(entry), dependencies: dig(entry, 'requires') }],
    ...flattened(entry, `${start}node_modules/${name}/`),
  ]);

export function readNpmLock(text: string): ProjectFile {
  const lock = asTable(strictJson(text));
  const all = lock.packages ? entriesOf(lock.packages) : flattened(lock, '');
  const places = new Map<string, Place>();
  const members: [string, string[]][] = [];
  for (const [path, entry] of all) {
    const { version, integrity, resolved, link } = asTable(entry);
    const name = path
      .split(/(?:^|\/)node_modules\//)
      .slice(1)
      .at(-1);
    if (name === undefined) members.push([path, namesIn(entry)]);
    else if (!link)
      places.set(path, {
        name,
        version: asString(version) ?? '',
        detail: integrity ?? resolved,
        wants: namesIn(entry),
      });
  }
  return fromTree(places, members, (outer, name) => `${outer && `${outer}/`}node_modules/${name}`);
}

export function readBunLock(text: string): ProjectFile {
  const lock = asTable(strictJson(text));
  const places = new Map<string, Place>();
  for (const [place, entry] of entriesOf(lock.packages)) {
    const parts: unknown[] = [entry].flat();
    const [, version] = split(String(parts[0]));
    const name = /(?:@[^/]+\/)?[^/]+$/.exec(place)?.[0] ?? place;
    const wants = parts.flatMap(namesIn);
    if (!version.startsWith('workspace:')) places.set(place, { name, version, detail: asString(parts.at(-1)), wants });
  }
  const { locked, needsAt } = fromTree(places, [], (outer, name) => `${outer && `${outer}/`}${name}`);
  const members = entriesOf(lock.workspaces).map(([folder, entry]) => [
    folder,
    needsAt(folder && (asString(dig(entry, 'name')) ?? folder), namesIn(entry)),
  ]);
  return { locked, members: Object.fromEntries(members), settings: lock.patchedDependencies };
}

export function readPnpmLock(text: string): ProjectFile {
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw error;
  const lock = asTable(documents.at(-1)?.toJS());
  if (!lock.lockfileVersion) throw new Error('it has no lockfileVersion');
  // Version 5 writes `/name/1.0.0_peer@2`, version 6 `/name@1.0.0(peer@2)`, and version 9 the same without the slash.
  const idOf = (key: string) => key.replace(/^\/((?:@[^/]+\/)?[^/@]+)[/@]/, '$1@');
  const needsOf = (entry: unknown) =>
    wanted(entry, KINDS.slice(0, 3)).map(([name, value]) => {
      const version = asString(value) ?? String(dig(value, 'version'));
      return /^\/|^@?[^@(_:]+@/.test(version) ? idOf(version) : `${name}@${version}`;
    });
  const packages: Table = asTable(lock.packages);
  const locked = entriesOf(lock.snapshots ?? packages).map(([key, entry]): Locked => {
    const [name, rest] = split(idOf(key));
    const resolution = asTable(dig(packages[key.replace(/\(.*/, '')] ?? entry, 'resolution'));
    const detail = [resolution.integrity ?? resolution, /patch_hash=\w+/.exec(key)?.[0]];
    return { id: idOf(key), name, version: rest.replace(/[(_].*/, ''), detail, needs: needsOf(entry) };
  });
  const members = entriesOf(lock.importers ?? { '.': lock }).map(([folder, entry]) => [folder, needsOf(entry)]);
  return { locked, members: Object.fromEntries(members), settings: settingsIn(lock.settings, /^$/) };
}

/** Both the classic format and that of Yarn 2 and later. */
export function readYarnLock(text: string): ProjectFile {
  const entries = entriesOf(parseSyml(text)).filter(([key]) => key !== '__metadata');
  const ids = new Map<string, string>();
  const plain = (descriptor: string) => descriptor.replace('@npm:', '@');
  const idOf = (key: string, entry: unknown) => `${split(key)[0]}@${String(dig(entry, 'version'))}`;
  for (const [key, entry] of entries) {
    if (dig(entry, 'version') === undefined) throw new Error(`${key} has no version`);
    for (const descriptor of key.split(/, */)) ids.set(plain(descriptor), idOf(key, entry));
  }
  const needsOf = (entry: unknown) =>
    wanted(entry, KINDS.slice(0, 2)).flatMap(([name, range]) => ids.get(plain(`${name}@${String(range)}`)) ?? []);
  const file = { locked: [] as Locked[], members: {} as Record<string, string[]> };
  for (const [key, entry] of entries) {
    const { version, resolution, checksum, integrity, resolved } = asTable(entry);
    const folder = asString(resolution)?.split('@workspace:')[1];
    if (folder !== undefined) file.members[folder] = needsOf(entry);
    else {
      const detail = checksum ?? integrity ?? resolved;
      file.locked.push({
        id: idOf(key, entry),
        name: split(key)[0],
        version: String(version),
        detail,
        needs: needsOf(entry),
      });
    }
  }
  return file;
}
