/** Not `toLocaleString`, whose first use takes 20 ms of a command. */
export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;

/** The same with "no" for zero, as a sentence has it. */
export const countedOrNo: typeof counted = (...words) => counted(...words).replace(/^0/, 'no');

/** A list that says how many of `total` it leaves out. */
export function bulleted(rows: readonly string[], total = rows.length, noun = ''): string {
  const rest = total > rows.length ? [`and ${figure(total - rows.length)} more ${noun}`.trim()] : [];
  return [...rows, ...rest].map((row) => `- ${row}`).join('\n');
}

export function bullets<Item>(items: readonly Item[], line: (item: Item) => string, most: number, noun = ''): string {
  // "And 1 more" would take the room of the item itself.
  return bulleted((items.length > most + 1 ? items.slice(0, most) : items).map(line), items.length, noun);
}

export const numbered = (rows: readonly string[]): string => rows.map((row, at) => `${at + 1}. ${row}`).join('\n');

export function inline<Item>(items: readonly Item[], text: (item: Item) => string, most = 3): string {
  const rest = items.length - most;
  return items.slice(0, most).map(text).join(', ') + (rest > 0 ? ` and ${figure(rest)} more` : '');
}

export const section = (heading: string, body: string): string => `${heading}\n\n${body}`.trim();

/** A sentence that leads into its rows, or ends where there are none. */
export const listing = (sentence: string, rows: readonly string[], total = rows.length): string =>
  rows.length > 0 ? section(`${sentence}:`, bulleted(rows, total)) : `${sentence}.`;
