import { type Ecosystem, ecosystems } from '../../languages/ecosystems.ts';
import { isLockfile } from '../../languages/file-kinds.ts';
import type { ProjectFile } from '../../languages/packaging.ts';
import { derived } from '../../model/derived.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { FileReading } from '../change/reading.ts';

export interface ProjectEdit {
  path: string;
  ecosystem: Ecosystem;
  before: ProjectFile;
  after: ProjectFile;
}

const firstLine = (error: unknown) => String(error instanceof Error ? error.message : error).replace(/\n[^]*/, '');

/** Both sides of a changed manifest, lockfile or configuration, or why it does not parse. Nothing if it has no two. */
export const editOf = derived(async (file: FileReading): Promise<ProjectEdit | { fault: string } | undefined> => {
  const { path, texts, status } = file;
  if (status !== 'modified' || texts?.before === undefined || texts.after === undefined) return undefined;
  const ecosystem = (await ecosystems()).find((one) => one.owns(path));
  if (!ecosystem) return undefined;
  try {
    const [before, after] = [await ecosystem.read(path, texts.before), await ecosystem.read(path, texts.after)];
    return { path, ecosystem, before, after };
  } catch (error) {
    return { fault: firstLine(error) };
  }
});

/** One that does not parse is left out: it is a fault only of a change that edits it. */
async function readManifests(snapshot: Snapshot, ecosystem: Ecosystem): Promise<Map<string, ProjectFile>> {
  const paths = snapshot.graph.files.flatMap(({ path }) =>
    ecosystem.owns(path) && !isLockfile(path) && !path.includes('node_modules/') ? path : [],
  );
  const texts = [...(await snapshot.texts(paths))];
  const read = await Promise.allSettled(
    texts.map(async ([path, text]) => [path, await ecosystem.read(path, text)] as const),
  );
  return new Map(read.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
}

const known = derived((snapshot: Snapshot) => derived((ecosystem: Ecosystem) => readManifests(snapshot, ecosystem)));

/** The indexed project files of an ecosystem, by path, without its lockfiles. */
export const manifestsIn = (snapshot: Snapshot, ecosystem: Ecosystem): Promise<Map<string, ProjectFile>> =>
  known(snapshot)(ecosystem);
