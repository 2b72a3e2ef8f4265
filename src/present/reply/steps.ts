import { z } from 'zod';
import { codeBlock, inlineCode as code, prose } from '../escape.ts';
import { MODULE } from '../../model/graph.ts';
import { WarningShape } from '../../model/impact.ts';
import { splitSymbolId } from '../../model/symbol-id.ts';
import { countedOrNo as count, listing, numbered } from '../wording.ts';

/** A tool call of the deterministic planner, and how to put its result into words. */
export interface Step {
  name: string;
  input: Record<string, unknown>;
  describe(output: unknown): string;
}

const MOST_MATCHES = 60;
const SHOWN_MATCHES = 12;
const SOURCE_LINES = 60;

export const HOW_TO_CHOOSE = 'Ask again with one of these names or, in a chat, reply with its number.';

const total = z.int();
const Place = z.object({ file: z.string(), symbol: z.string(), line: z.int() });
const Use = Place.extend({ relation: z.string(), confidence: z.string() });
const Warned = z.object({ warnings: z.array(WarningShape) });

export const place = ({ file, symbol, line }: z.infer<typeof Place>) =>
  `${symbol === MODULE ? 'top-level code' : code(symbol)} at ${code(`${file}:${line}`)}`;

const doubt = (confidence?: string) => (confidence === 'dispatch' || confidence === 'guessed' ? `, ${confidence}` : '');
function use(row: z.infer<typeof Use>): string {
  const note = `${row.relation}${doubt(row.confidence)}`;
  return note === 'calls' ? place(row) : `${place(row)} (${note})`;
}

function step<Shape extends z.ZodRawShape>(
  name: string,
  input: Step['input'],
  shape: Shape,
  words: (output: z.output<z.ZodObject<Shape>>) => string,
): Step {
  const describe = (output: unknown) => {
    const doubts = Warned.parse(output).warnings.filter((warning) => warning.code.endsWith('_uses'));
    return [words(z.object(shape).parse(output)), ...doubts.map(({ message }) => prose(message))].join('\n\n');
  };
  return { name, input, describe };
}

export const callers = (symbol: string) =>
  step('who_calls', { symbol }, { callers: z.array(Use), total }, (found) =>
    listing(`${code(symbol)} has ${count(found.total, 'use')} in the graph`, found.callers.map(use), found.total),
  );

export const callees = (symbol: string) =>
  step('what_it_calls', { symbol }, { callees: z.array(Use), total }, (found) =>
    found.total === 0
      ? `${code(symbol)} itself uses no symbol of this repository. What a class's members use counts as theirs.`
      : listing(
          `${code(symbol)} uses ${count(found.total, 'symbol')} of this repository`,
          found.callees.map(use),
          found.total,
        ),
  );

const Reaching = z.object({ path: z.string(), uses: z.string() });
export const dependents = (file: string) =>
  step('call_graph_traverse', { file, hops: 1 }, { files: z.array(Reaching), total }, (found) => {
    const rows = found.files.map(({ path, uses }) => `${code(path)} uses ${code(uses.slice(file.length + 1))}`);
    return listing(`${code(file)} is used by ${count(found.total, 'file')}`, rows, found.total);
  });

export const imports = (file: string) => {
  const input = { symbol: `${file}#${MODULE}`, relations: ['imports'], direction: 'out' };
  return step('neighbors', input, { neighbors: z.array(Place), total }, (found) => {
    const rows = found.neighbors.map((row) => code(row.file));
    return listing(`${code(file)} imports ${count(found.total, 'file')} of this repository`, rows, found.total);
  });
};

export const hierarchy = (symbol: string, direction: 'in' | 'out') =>
  step(
    'neighbors',
    { symbol, relations: ['inherits', 'overrides'], direction },
    { neighbors: z.array(Place), total },
    (found) => {
      const verb = direction === 'in' ? 'is directly extended or overridden by' : 'directly extends or overrides';
      return listing(
        `${code(symbol)} ${verb} ${count(found.total, 'symbol')} of this repository`,
        found.neighbors.map(place),
        found.total,
      );
    },
  );

const Member = Place.extend({ kind: z.string() });
export const members = (symbol: string) => {
  const { path: file, name } = splitSymbolId(symbol);
  const input = { symbol, relations: ['contains'], direction: 'out', limit: MOST_MATCHES };
  return step('neighbors', input, { neighbors: z.array(Member), total }, (found) => {
    const rows = found.neighbors.map((row) => `${place(row)} (${row.kind})`);
    return listing(
      `${code(name === MODULE ? file : symbol)} defines ${count(found.total, 'symbol')}`,
      rows,
      found.total,
    );
  });
};

export const contents = (folder: string) =>
  step('list_files', { match: folder }, { files: z.array(z.object({ path: z.string() })), total }, (found) =>
    listing(
      `${code(folder)} holds ${count(found.total, 'file')}`,
      found.files.map((file) => code(file.path)),
      found.total,
    ),
  );

const Match = z.object({ file: z.string(), line: z.int(), symbol: z.string().optional() });
/** Where a text stands, source files first. `none` is the reply if nowhere. */
export const occurrences = (text: string, none: string) =>
  step('search_text', { text, limit: MOST_MATCHES }, { matches: z.array(Match), total }, (found) => {
    const rows = found.matches
      .toSorted((a, b) => Number(!a.symbol) - Number(!b.symbol))
      .map(({ file, line, symbol }) => (symbol ? place({ file, line, symbol }) : code(`${file}:${line}`)));
    const title = `The text ${code(text)} stands on ${count(found.total, 'line')}`;
    return rows.length > 0 ? listing(title, rows.slice(0, SHOWN_MATCHES), found.total) : none;
  });

const Together = z.object({ path: z.string(), count: z.int() });
export const history = (file: string) =>
  step('co_change_neighbors', { file }, { neighbors: z.array(Together), total }, (found) => {
    const rows = found.neighbors.map((row) => `${code(row.path)}, in ${count(row.count, 'commit')}`);
    return listing(`${code(file)} has changed together with ${count(found.total, 'file')}`, rows, found.total);
  });

const Source = { file: z.string(), startLine: z.int(), text: z.string(), truncated: z.boolean(), total };
export const source = (subject: { symbol: string } | { file: string }) =>
  step('read_source', { ...subject, limit: SOURCE_LINES }, Source, (found) => {
    const extent = `${count(found.total, 'line')}${found.truncated ? ', of which these are the first' : ''}`;
    return `${code(`${found.file}:${found.startLine}`)}, ${extent}:\n\n${codeBlock(found.text)}`;
  });

const Hop = Place.extend({ confidence: z.string().optional() });
const Path = {
  found: z.boolean(),
  mode: z.string(),
  direction: z.string().nullable(),
  path: z.array(Hop),
  note: z.string(),
};
/** With `calls`, it says nothing unless there is a call chain. */
export const path = (a: string, b: string, mode?: 'calls') =>
  step('path_between', { a, b, mode }, Path, (result) => {
    if (!result.found && mode) return '';
    if (!result.found) return `No path joins ${code(a)} and ${code(b)}. ${prose(result.note)}`;
    const [from, to] = result.direction === 'b_to_a' ? [b, a] : [a, b];
    const title =
      result.mode === 'calls'
        ? `${code(from)} reaches ${code(to)} by this call chain`
        : `No call chain joins ${code(a)} and ${code(b)}. They are only related, through these symbols`;
    return `${title}:\n\n${numbered(result.path.map((hop) => `${place(hop)}${doubt(hop.confidence)}`))}`;
  });

export const hotspots = () =>
  step('hotspots', {}, { hotspots: z.array(Place.extend({ callers: z.int() })) }, (found) =>
    found.hotspots.length === 0
      ? 'No symbol is used by another.'
      : listing(
          'The most used symbols',
          found.hotspots.map((row) => `${place(row)}: ${count(row.callers, 'caller')}`),
        ),
  );

const Dependency = z.object({ from: z.string(), to: z.string(), weight: z.int() });
export const modules = () =>
  step('module_map', {}, { dependencies: z.array(Dependency), cycles: z.array(z.array(z.string())), total }, (map) => {
    const rows = map.dependencies.map(
      ({ from, to, weight }) => `${code(from)} → ${code(to)} (${count(weight, 'pair')} of files)`,
    );
    const cycles = map.cycles.map((members) => members.map(code).join(', '));
    return [
      listing(`The packages have ${count(map.total, 'dependency', 'dependencies')} between them`, rows, map.total),
      listing(`They form ${count(cycles.length, 'cycle')}`, cycles),
    ].join('\n\n');
  });

export const search = (query: string, none: string) =>
  step('semantic_search', { query: query.slice(0, 1000), limit: 6 }, { symbols: z.array(Place) }, (found) =>
    found.symbols.length === 0
      ? none
      : `These symbols are closest to your words:\n\n${numbered(found.symbols.map(place))}\n\n${HOW_TO_CHOOSE}`,
  );
