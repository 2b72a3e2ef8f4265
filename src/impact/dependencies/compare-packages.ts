import { isDeepStrictEqual } from 'node:util';
import type { Locked, ProjectFile, Requirement } from '../../languages/packaging.ts';

/** One package that a file installs differently. */
export interface PackageEdit {
  name: string;
  from: string[];
  to: string[];
  /** The names of the package and of all that depend on it. */
  reached: Set<string>;
  /** Those among them that another package depends on, which explains why they are installed. */
  needed: Set<string>;
  /** For each member of the workspace, the reached names of which it has a copy that the edit leaves alone. */
  spared: Map<string, Set<string>>;
}

/** A member's key among the holders of needs. No id starts so. */
const MEMBER = '\0';

function graphOf({ locked = [], members = {} }: ProjectFile) {
  const byId = new Map(locked.map((one) => [one.id, one]));
  const holders = [
    ...locked.map(({ id, needs }) => [id, needs] as const),
    ...Object.entries(members).map(([folder, needs]) => [MEMBER + folder, needs] as const),
  ];
  const needs = new Map<string, Set<Locked>>();
  const needers = new Map<string, Set<string>>();
  for (const [holder, ids] of holders) {
    const own = needs.get(holder) ?? new Set();
    needs.set(holder, own);
    for (const need of ids.flatMap((id) => byId.get(id) ?? [])) {
      own.add(need);
      needers.set(need.id, (needers.get(need.id) ?? new Set()).add(holder));
    }
  }
  return { byId, needs, needers };
}
type PackageGraph = ReturnType<typeof graphOf>;

const copyOf = ({ name, version, detail }: Locked) => JSON.stringify([name, version, detail]);

/** What one side has and the other lacks: a copy of a package (`holder` is absent), or only a holder's choice of a copy. */
function differences(side: PackageGraph, other: PackageGraph): { copy: Locked; holder?: string }[] {
  const theirs = new Set([...other.byId.values()].map(copyOf));
  const own = new Set([...side.byId.values()].filter((copy) => !theirs.has(copyOf(copy))));
  const choices = [...side.needs].flatMap(([holder, needs]) => {
    const rivals = [...(other.needs.get(holder) ?? [])];
    return [...needs].flatMap((copy) => {
      const namesakes = rivals.filter(({ name }) => name === copy.name);
      const moved =
        !own.has(copy) && namesakes.length > 0 && namesakes.every(({ version }) => version !== copy.version);
      return moved ? { copy, holder } : [];
    });
  });
  return [...[...own].map((copy) => ({ copy })), ...choices];
}

const distinct = (items: string[]) => [...new Set(items)].sort();

/** The packages that two versions of a lockfile install differently. */
export function compareLocked(before: ProjectFile, after: ProjectFile): PackageEdit[] {
  const [old, fresh] = [graphOf(before), graphOf(after)];
  const found = [
    ...differences(old, fresh).map((one) => ({ ...one, side: old })),
    ...differences(fresh, old).map((one) => ({ ...one, side: fresh })),
  ];
  return [...Map.groupBy(found, ({ copy }) => copy.name)].map(([name, edits]) => {
    const [reached, needed, touched] = [new Set([name]), new Set<string>(), new Set<string>()];
    for (const side of [old, fresh]) {
      const own = edits.filter((edit) => edit.side === side);
      const ids = new Set(own.map(({ copy, holder }) => holder ?? copy.id));
      for (const { holder } of own) if (holder) touched.add(`${holder} ${name}`);
      for (const id of ids) {
        const copy = side.byId.get(id);
        if (!copy) continue;
        reached.add(copy.name);
        for (const holder of side.needers.get(id) ?? []) {
          ids.add(holder);
          if (holder.startsWith(MEMBER)) touched.add(`${holder} ${copy.name}`);
          else needed.add(copy.name);
        }
      }
    }
    const spared = Object.keys(after.members ?? {}).map((folder) => {
      const names = [...(fresh.needs.get(MEMBER + folder) ?? [])].map((copy) => copy.name);
      return [
        folder,
        new Set(names.filter((one) => reached.has(one) && !touched.has(`${MEMBER}${folder} ${one}`))),
      ] as const;
    });
    const versionsOn = (side: PackageGraph) =>
      distinct(edits.flatMap((edit) => (edit.side === side ? edit.copy.version : [])));
    return { name, from: versionsOn(old), to: versionsOn(fresh), reached, needed, spared: new Map(spared) };
  });
}

/** The packages that two versions of a manifest ask for differently. A move to another group is no difference. */
export function compareRequired(
  { requires: before = [] }: ProjectFile,
  { requires: after = [] }: ProjectFile,
): PackageEdit[] {
  const lacking = (some: Requirement[], others: Requirement[], name: string) =>
    some
      .filter((one) => one.name === name)
      .filter(
        (one) =>
          !others.some(
            (other) =>
              other.name === name &&
              other.version === one.version &&
              isDeepStrictEqual(other.detail, one.detail) &&
              (other.runs === 'never') === (one.runs === 'never'),
          ),
      );
  return distinct([...before, ...after].map(({ name }) => name)).flatMap((name) => {
    const versionsOf = (some: Requirement[]) => distinct(some.map(({ version }) => version));
    const [from, to] = [versionsOf(lacking(before, after, name)), versionsOf(lacking(after, before, name))];
    return from.length + to.length === 0
      ? []
      : { name, from, to, reached: new Set([name]), needed: new Set<string>(), spared: new Map() };
  });
}

/** A number this large is a year, and says nothing of compatibility. */
const YEAR = 1000;

/** Whether the first number of the version rises or falls. A range counts by the first version that it names. */
export function isMajor({ from, to }: PackageEdit, minorsBreakAtZero = false): boolean {
  const seriesOf = (version: string) => {
    const [, major, minor = '0'] = /^[\s^~<>=v[(]*(\d+)(?:\.(\d+))?/.exec(version) ?? [];
    if (major === undefined || Number(major) >= YEAR) return [];
    return major === '0' && minorsBreakAtZero ? `0.${minor}` : major;
  };
  const [old, fresh] = [from.flatMap(seriesOf), to.flatMap(seriesOf)];
  return old.length > 0 && fresh.some((series) => !old.includes(series));
}
