import { DatabaseSync } from 'node:sqlite';
import type { TraceLine } from '../trace.ts';
import type { ImportContext } from './test-files.ts';

/** A file measured with `--branch` has arcs in place of lines. https://coverage.readthedocs.io/en/latest/dbschema.html */
const ROWS = `
  SELECT context, path, numbits, arcs FROM (
    SELECT file_id, context_id, numbits, NULL AS arcs FROM line_bits
    UNION ALL SELECT file_id, context_id, NULL, group_concat(tono) FROM arc WHERE tono > 0 GROUP BY file_id, context_id
  ) JOIN file ON file.id = file_id JOIN context ON context.id = context_id ORDER BY context_id`;

interface Row {
  context: string;
  path: string;
  numbits: Uint8Array | null;
  arcs: string | null;
}

const linesOf = ({ numbits, arcs }: Row): number[] =>
  arcs?.split(',').map(Number) ??
  [...(numbits ?? [])].flatMap((byte, at) =>
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bit) => (byte & (1 << bit) ? at * 8 + bit : [])),
  );

/** The lines from a function's decorators to its colon. They run when it is defined, whether or not it is called. */
function headsIn(text: string): Set<number> {
  const heads = new Set<number>();
  let [inHead, depth] = [false, 0];
  for (const [at, line] of text.split('\n').entries()) {
    const code = line.replace(/(["']).*?\1|#.*/g, '').trim();
    inHead ||= /^(@\w|(async\s+)?def\s)/.test(code);
    if (!inHead) continue;
    depth += code.replace(/[^([{]/g, '').length - code.replace(/[^)\]}]/g, '').length;
    const hasBody = depth <= 0 && /\)[^:]*:\s*(?!\.\.\.$)\S/.test(code) && !code.endsWith(':') && !code.startsWith('@');
    if (!hasBody) heads.add(at + 1);
    if (depth <= 0) [inHead, depth] = [false, 0];
  }
  return heads;
}

/** What each test ran, from a `.coverage` file whose contexts are tests. */
export async function readCoveragePy(
  file: string,
  { places, testFile, textOf, strangers }: ImportContext,
): Promise<TraceLine[]> {
  using database = new DatabaseSync(file, { readOnly: true });
  const rows = database.prepare(ROWS).all() as unknown as Row[];
  if (rows.every(({ context }) => !context))
    throw new Error(
      'it has no contexts. Measure with `pytest --cov-context=test`, or `dynamic_context = test_function`',
    );
  const heads = new Map<string, Set<number>>();
  const lines: TraceLine[] = [];
  // pytest-cov ends a context with its phase, and a static context comes before a dynamic one.
  const byTest = Map.groupBy(rows, ({ context }) =>
    context.replace(/\|(setup|run|teardown)$/, '').replace(/^[^|[]*\|/, ''),
  );
  for (const [test, own] of byTest) {
    const ran: Record<string, number[]> = {};
    for (const row of own) {
      const path = places.meant(row.path);
      if (path === undefined) continue;
      const known = heads.get(path) ?? headsIn((await textOf(path)) ?? '');
      heads.set(path, known);
      ran[path] = [...(ran[path] ?? []), ...linesOf(row).filter((line) => !known.has(line))];
    }
    const home = test ? testFile(test) : undefined;
    if (test && home === undefined) strangers.add(test);
    if (home === undefined) lines.push({ is: 'loose', ran, read: [] });
    else
      lines.push({
        is: 'test',
        file: home,
        name: test.replace(/^.*?::/, ''),
        outcome: 'passed',
        uses: [],
        ran,
        read: [],
      });
  }
  return lines;
}
