import { MOUNT } from '../../languages/folders.ts';
import { derived } from '../../model/derived.ts';
import type { FileGraph } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { Side } from '../../diff/patch.ts';
import { overlayOf, type Underlay } from '../breaks/overlay.ts';
import type { FileReading } from '../change/reading.ts';
import { isPublished } from './published.ts';

const START = `${MOUNT}/`;

/** The provider's own name for a mounted path or symbol. Nothing for one of the user's. */
export const unmounted = (name: string): string | undefined =>
  name.startsWith(START) ? name.slice(START.length) : undefined;

/** One repository with another as a folder in it, so that each language's own lookup finds the other's packages. */
function mount(user: Snapshot, provider: Snapshot): Underlay {
  const mounted = provider.graph.files.flatMap((file) =>
    isPublished(provider, file.path) ? { ...file, path: START + file.path } : [],
  );
  const byPath = new Map(mounted.map((file) => [file.path, file]));
  return {
    graph: {
      files: [...user.graph.files, ...mounted],
      file: (path) => byPath.get(path) ?? user.graph.file(path),
      topicOf: (topic, path) => (byPath.has(path) ? provider : user).graph.topicOf(topic, unmounted(path) ?? path),
    },
    async texts(paths) {
      const own = await user.texts(paths.filter((path) => unmounted(path) === undefined));
      const others = await provider.texts(paths.flatMap((path) => unmounted(path) ?? []));
      return new Map([...own, ...[...others].map(([path, text]) => [START + path, text] as const)]);
    },
  };
}

/** The underlay keeps what was parsed, and `resolved` the user's files against the provider as it is indexed. */
const pairs = derived((provider: Snapshot) =>
  derived((user: Snapshot) => ({ underlay: mount(user, provider), resolved: new Map<string, FileGraph>() })),
);

/** Resolves files of `user` against `provider`: as it is indexed, or on one side of a change to it. */
export async function resolveAgainst(
  user: Snapshot,
  provider: Snapshot,
  paths: readonly string[],
  files: readonly FileReading[] = [],
  side: Side = 'before',
): Promise<Map<string, FileGraph>> {
  const { underlay, resolved } = pairs(provider)(user);
  const differing = files.filter(({ texts }) => texts && texts.indexed !== side);
  const moved = differing.map((file) => ({
    ...file,
    oldPath: file.oldPath && START + file.oldPath,
    newPath: file.newPath && START + file.newPath,
  }));
  const overlay = overlayOf(underlay, moved, side);
  if (differing.length > 0) return overlay.resolve(paths);
  for (const [path, graph] of await overlay.resolve(paths.filter((one) => !resolved.has(one))))
    resolved.set(path, graph);
  return new Map([...resolved].filter(([path]) => paths.includes(path)));
}
