type Output = Record<string, unknown>;

interface Part {
  holder: Output;
  key: string;
  path: string;
  value: string | unknown[];
  size: number;
}

const isRecord = (value: unknown): value is Output =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const sizeOf = (value: unknown) => JSON.stringify(value).length;
/** Left for the `cut` field. */
const RESERVE = 600;
/** A text this short is a name or a sentence, and is never cut. */
const SHORT = 200;

/** The lists and long texts that can still be shortened, those inside a list of one row too. */
function partsOf(holder: Output, prefix = ''): Part[] {
  return Object.entries(holder).flatMap(([key, value]): Part[] => {
    const path = prefix + key;
    if (isRecord(value)) return partsOf(value, `${path}.`);
    if (Array.isArray(value) && value.length === 1 && isRecord(value[0])) return partsOf(value[0], `${path}[0].`);
    const cuttable = typeof value === 'string' ? value.length > SHORT : Array.isArray(value) && value.length > 1;
    return cuttable && (typeof value === 'string' || Array.isArray(value))
      ? [{ holder, key, path, value, size: sizeOf(value) }]
      : [];
  });
}

/** Keeps `share` of a list or a text; a text ends with a whole line where it can. */
function shorten(value: string | unknown[], share: number): string | unknown[] {
  const length = Math.min(value.length - 1, Math.floor(value.length * share));
  if (typeof value !== 'string') return value.slice(0, Math.max(1, length));
  const lineEnd = value.lastIndexOf('\n', length);
  return value.slice(0, lineEnd > length / 2 ? lineEnd : length).toWellFormed();
}

/** Shortens the largest lists and texts from their ends until the JSON fits, and says in `cut` what went. */
export function capOutput(output: Output, maxCharacters: number): Output {
  let size = sizeOf(output);
  if (size <= maxCharacters) return output;
  const capped = structuredClone(output);
  const before = new Map<string, number>();
  const cut = new Map<string, string>();
  for (const room = maxCharacters - RESERVE; size > room; size = sizeOf(capped)) {
    const [largest] = partsOf(capped).sort((a, b) => b.size - a.size);
    if (!largest) break;
    const { holder, key, path, value } = largest;
    // At most half goes at a time, so that the cuts spread over the large parts.
    const kept = shorten(value, Math.max(0.5, 1 - (size - room) / largest.size));
    holder[key] = kept;
    if (!before.has(path)) before.set(path, value.length);
    cut.set(
      path,
      `${path}: the first ${kept.length} of ${before.get(path)} ${typeof kept === 'string' ? 'characters' : 'rows'}`,
    );
  }
  return { ...capped, ...('truncated' in capped && { truncated: true }), cut: [...cut.values()] };
}
