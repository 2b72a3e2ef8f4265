import { parse } from 'smol-toml';
import { asString, asStrings, asTable, asTables, dig, entriesOf, settingsIn, type Table } from '../loose-data.ts';
import { isWithin, type Locked, namesLike, type Packaging, type ProjectFile, type Requirement } from '../packaging.ts';

const METADATA = `version authors description documentation homepage repository readme keywords categories license
  license-file include exclude publish metadata rust-version`;
const NO_SETTING = namesLike(`${METADATA.replace(/\S+/g, 'package.$& workspace.package.$&')} dependencies *-dependencies
  *.dependencies workspace.members workspace.metadata lints workspace.lints badges features bin test example bench
  profile.release* profile.bench`);

function requirementsIn(section: unknown): Requirement[] {
  const entries = ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((kind) =>
    entriesOf(asTable(section)[kind]),
  );
  return entries.map(([name, wanted]) => {
    const { version, ...detail } = asTable(wanted);
    // The version of a crate that is given by its path only matters for publishing.
    const range = detail.path ? '' : (asString(wanted) ?? asString(version) ?? '');
    // Features of a crate that nothing names may be switched on for another's sake.
    return { name, version: range, detail, runs: detail.features || detail.package ? 'unasked' : 'named' };
  });
}

function readManifest(text: string): ProjectFile {
  const manifest = parse(text);
  const targets = ['bin', 'test', 'example', 'bench'].flatMap((kind) => asTables(manifest[kind]));
  const { default: defaults, ...features } = asTable(manifest.features);
  return {
    publishes: asString(dig(manifest, 'package.name')),
    requires: [manifest, manifest.workspace, ...Object.values(asTable(manifest.target))].flatMap(requirementsIn),
    settings: [settingsIn(manifest, NO_SETTING), defaults],
    entries: [
      ...asStrings(dig(manifest, 'workspace.members')),
      ...[...targets, ...Object.entries(features)].map((entry) => JSON.stringify(entry)),
    ],
    values: { CARGO_PKG_VERSION: dig(manifest, 'package.version') ?? dig(manifest, 'workspace.package.version') },
  };
}

function readLock(text: string): ProjectFile {
  const all = asTables(parse(text).package);
  if (all.length === 0) throw new Error('it lists no packages');
  // The workspace's own crates have no source.
  const byName = Map.groupBy(
    all.filter(({ source }) => source),
    ({ name }) => String(name),
  );
  const idOf = ({ name, version }: Table) => `${String(name)} ${String(version)}`;
  const needsOf = ({ dependencies }: Table) =>
    asStrings(dependencies).flatMap((need) => {
      const [name = '', version] = need.split(' ');
      return (byName.get(name) ?? []).filter((other) => version === undefined || other.version === version).map(idOf);
    });
  const locked = [...byName].flatMap(([name, copies]) =>
    copies.map((entry): Locked => ({
      id: idOf(entry),
      name,
      version: String(entry.version),
      detail: entry.source,
      needs: needsOf(entry),
    })),
  );
  return { locked };
}

export const packaging: Packaging = {
  ecosystem: 'crates.io',
  readers: [
    [/Cargo\.toml/, readManifest],
    [/Cargo\.lock/, readLock],
  ],
  importsOf: (name) => (source) => isWithin(source, name.replaceAll('-', '_'), '.'),
  runners: namesLike('libtest-mimic'),
  tools: namesLike('cargo-husky'),
  minorsBreakAtZero: true,
};
