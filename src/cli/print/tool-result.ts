import type { ToolResult } from '../../tools/tool.ts';
import { columns, inert, paint } from './terminal.ts';

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value);

function cell(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(Math.round(value * 1000) / 1000);
  if (typeof value === 'boolean') return value ? 'yes' : '';
  if (Array.isArray(value))
    return value.slice(0, 3).map(cell).join('; ') + (value.length > 3 ? `; and ${value.length - 3} more` : '');
  return isRow(value) ? Object.values(value).map(cell).join(' ') : '';
}

/** A place becomes `file:line`, which terminals and editors can open, and what that makes redundant goes. */
function compact(row: Row): Row {
  const { id: _id, endLine: _end, file, line, counts, ...rest } = row;
  const place = file === undefined ? {} : { place: line === undefined ? file : `${cell(file)}:${cell(line)}` };
  return { ...place, ...rest, ...(isRow(counts) && { files: counts.files, symbols: counts.symbols }) };
}

function table(items: unknown[]): string[] {
  if (!items.every(isRow))
    return items.map((item) => inert(Array.isArray(item) ? item.map(cell).join(', ') : cell(item)));
  const rows = items.map(compact);
  const keys = [...new Set(rows.flatMap((row) => Object.keys(row)))].filter((key) =>
    rows.some((row) => cell(row[key])),
  );
  const [heading = '', ...lines] = columns([keys, ...rows.map((row) => keys.map((key) => cell(row[key])))]);
  return [paint.dim(heading), ...lines];
}

/** Any tool's result for a terminal: its summary, then a table for each list. */
export function toolResultText({ output, summary }: ToolResult): string {
  const { text, startLine, mermaid, truncated } = output;
  // A query's rows are lists of values, under the names of its columns. The space keeps `compact` off them.
  const { columns: names, rows } = output;
  const shown =
    Array.isArray(names) && Array.isArray(rows)
      ? {
          rows: rows.map((row: unknown[]) =>
            Object.fromEntries(names.map((name, at) => [`${String(name)} `, row[at]])),
          ),
        }
      : output;
  const lists = Object.entries(shown).flatMap(([key, value]) =>
    Array.isArray(value) && value.length > 0 && key !== 'warnings' ? { key, lines: table(value) } : [],
  );
  const source =
    typeof text === 'string' && typeof startLine === 'number'
      ? text.split('\n').map((line, index) => `${paint.dim(String(startLine + index).padStart(5))}  ${inert(line)}`)
      : [];
  return [
    paint.bold(inert(summary)),
    ...source,
    ...lists.flatMap(({ key, lines }) => (lists.length > 1 ? ['', `${key}:`, ...lines] : lines)),
    ...(typeof mermaid === 'string' ? ['', mermaid] : []),
    ...(truncated === true ? [paint.dim('More were left out; raise --limit to see them.')] : []),
  ].join('\n');
}
