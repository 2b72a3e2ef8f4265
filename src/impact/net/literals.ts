import { posix } from 'node:path';
import { rulesOf } from '../../contracts/keys.ts';
import { withoutComments } from '../../languages/comments.ts';
import { isDocument, isProse, packageWideKind } from '../../languages/file-kinds.ts';
import { keysDefinedBy } from '../../languages/mentions.ts';
import { languageOf } from '../../languages/paths.ts';
import { type Edge, MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { Edits } from '../breaks/edits.ts';
import type { FileReading } from '../change/reading.ts';
import type { Mention, Trace } from './trace.ts';

const MOST_FILES = 25;
/** A file that loses more keys than this is data, or is replaced as a whole. */
const MOST_KEYS = 50;
/** A path or an environment variable, which a file of another type can define too. */
const OF_ANY_FILE = /^\/|^[A-Z\d_]+$/;

/** A schema defines its tables and columns, whatever code spells them out. */
const isInSchema = (name: string, key: string) => !!rulesOf(name).madeBy && name.split(/[:.]/).at(-1) === key;

/** The keys that a file defined and no longer holds: a route, the name of a task, a setting. */
export function literalTraces({ graph }: Edits, { oldPath, newPath, texts, lines }: FileReading): Trace[] {
  if (oldPath === undefined || texts?.before === undefined || isProse(oldPath) || packageWideKind(oldPath)) return [];
  const isSource = languageOf(oldPath) !== undefined;
  // Settings that go as a whole file are found by its path.
  if (!isSource && newPath === undefined) return [];
  const removed = new Set(lines?.removed.flatMap((line) => keysDefinedBy(line, isSource)));
  if (removed.size === 0 || removed.size > MOST_KEYS) return [];
  const before = withoutComments(oldPath, texts.before);
  const mayDefine = (key: string, path: string) =>
    posix.extname(path) === posix.extname(oldPath) || (OF_ANY_FILE.test(key) && !isDocument(path));
  const isDefinedBy = (key: string, { path, text }: Mention) =>
    path === newPath ||
    graph.nodesIn(path).some((node) => isInSchema(graph.symbol(node).name, key)) ||
    (mayDefine(key, path) &&
      !graph.file(path)?.test &&
      keysDefinedBy(text, languageOf(path) !== undefined).includes(key));
  return [...removed]
    .filter((key) => before.includes(key))
    .map((key) => ({
      text: key,
      mostFiles: MOST_FILES,
      isDefinedBy: (mention) => isDefinedBy(key, mention),
      judge: ({ indexed }) => {
        // `settings.KEY` reads a symbol, which stays.
        const isHere = ({ from, line }: Edge) => line === indexed.line && graph.symbol(from).path === indexed.file;
        if (graph.named(key).some((node) => graph.edgesTo(node).some(isHere))) return undefined;
        const why = `still has "${key}", which ${oldPath} no longer defines`;
        return { uses: symbolId(oldPath, MODULE), why, misfit: false, textual: true };
      },
    }));
}
