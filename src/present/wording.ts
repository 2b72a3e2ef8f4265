/** Not `toLocaleString`, whose first use takes 20 ms of a command. */
export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

export function bullets<Item>(items: readonly Item[], line: (item: Item) => string, most: number, noun = ''): string {
  // "And 1 more" would take the room of the item itself.
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  const rest = items.length > shown.length ? [`and ${figure(items.length - shown.length)} more ${noun}`.trim()] : [];
  return [...shown.map(line), ...rest].map((text) => `- ${text}`).join('\n');
}

export function inline<Item>(items: readonly Item[], text: (item: Item) => string, most = 3): string {
  const rest = items.length - most;
  return items.slice(0, most).map(text).join(', ') + (rest > 0 ? ` and ${figure(rest)} more` : '');
}

export const section = (heading: string, body: string): string => `${heading}\n\n${body}`.trim();
