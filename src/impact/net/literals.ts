import { posix } from 'node:path';
import { withoutComments } from '../../languages/comments.ts';
import { isProse, packageWideKind } from '../../languages/file-kinds.ts';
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

/** The keys that a file defined and no longer holds: a route, the name of a task, a setting. */
export function literalTraces({ graph }: Edits, { oldPath, newPath, texts, lines }: FileReading): Trace[] {
  if (oldPath === undefined || texts?.before === undefined || isProse(oldPath) || packageWideKind(oldPath)) return [];
  const isSource = languageOf(oldPath) !== undefined;
  const removed = new Set(lines?.removed.flatMap((line) => keysDefinedBy(line, isSource)));
  if (removed.size === 0 || removed.size > MOST_KEYS) return [];
  const before = withoutComments(oldPath, texts.before);
  const isDefinedBy = (key: string, { path, text }: Mention) =>
    path === newPath ||
    ((key.startsWith('/') || posix.extname(path) === posix.extname(oldPath)) &&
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
