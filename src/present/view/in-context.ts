import { withoutValues } from '../../contracts/settings/secrets.ts';
import { posix } from 'node:path';
import type { Warning } from '../../model/errors.ts';
import { type FileRecord, MODULE } from '../../model/graph.ts';
import type { Repository, Snapshot } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { escapeRegExp } from '../../runners/runner.ts';
import { counted, inline } from '../wording.ts';
import type { Drawing, GraphView, IndexState } from './shapes.ts';
import { type Target, targetOf } from './target.ts';

const SOURCE_LINES = 9;
const BLIND_SPOTS = [
  { code: 'unparsed_file', statuses: ['partial', 'failed'], cause: 'did not parse' },
  { code: 'unparsed_file', statuses: ['too_large'], cause: 'could not be parsed for size' },
  { code: 'unsupported_language', statuses: ['unsupported'], cause: 'could not be parsed for lack of a parser' },
];

export const stateOf = ({ snapshot, warnings }: Repository): IndexState => ({
  version: snapshot.manifest.version,
  warnings: [...warnings],
});

/** Those of `files` that hold this word, and not only a longer one. */
async function withWord(snapshot: Snapshot, files: readonly FileRecord[], word: string): Promise<string[]> {
  const holders = new Set(await snapshot.filesContaining(word));
  const texts = await snapshot.texts(files.flatMap(({ path }) => (holders.has(path) ? path : [])));
  const whole = new RegExp(`(?<!\\w)${escapeRegExp(word)}(?!\\w)`);
  return [...texts].flatMap(([path, text]) => (whole.test(text) ? path : []));
}

/** The files that the graph cannot wholly see, of those that lie in the target or hold its name. */
async function blindSpots(snapshot: Snapshot, target: Target): Promise<Warning[]> {
  const { graph } = snapshot;
  const isBlind = ({ status }: FileRecord) => BLIND_SPOTS.some(({ statuses }) => statuses.includes(status));
  const blind = graph.files.filter(isBlind);
  if (blind.length === 0) return [];
  const name = target.kind === 'symbol' ? graph.symbol(target.node).name : MODULE;
  const word = target.kind !== 'package' && (name === MODULE ? posix.parse(target.paths[0]).name : lastWord(name));
  const near = new Set([...target.paths, ...(word ? await withWord(snapshot, blind, word) : [])]);
  return BLIND_SPOTS.flatMap(({ code, statuses, cause }) => {
    const files = blind.filter(({ path, status }) => statuses.includes(status) && near.has(path));
    const named = inline(files, ({ path }) => `\`${path}\``);
    const message = `${counted(files.length, 'file')} ${cause}, so symbols and uses may be missing here: ${named}.`;
    return files.length > 0 ? { code, message } : [];
  });
}

async function sourceOf(snapshot: Snapshot, target: Target): Promise<GraphView['source']> {
  if (target.kind !== 'symbol') return undefined;
  const { path, line, endLine } = snapshot.graph.symbol(target.node);
  const lines = withoutValues(path, sure((await snapshot.texts([path])).get(path))).split('\n');
  return { startLine: line, text: lines.slice(line - 1, Math.min(endLine, line - 1 + SOURCE_LINES)).join('\n') };
}

/** A drawing with its source and what limits it, all from one version of the index. */
export async function inContext(repository: Repository, drawing: Drawing): Promise<GraphView> {
  const { snapshot } = repository;
  const target = targetOf(snapshot.graph, drawing.at);
  const [blind, source] = await Promise.all([blindSpots(snapshot, target), sourceOf(snapshot, target)]);
  const { version, warnings } = stateOf(repository);
  return { ...drawing, version, warnings: [...warnings, ...blind], source };
}
