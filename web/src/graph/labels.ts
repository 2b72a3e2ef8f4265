import { type Body, LINE_HEIGHT } from './bodies.ts';

interface Area {
  x: number;
  top: number;
  width: number;
  height: number;
}

interface Lettering {
  size: number;
  /** Its label is shown even over another node. */
  isStrong: (body: Body) => boolean;
  linesOf: (body: Body) => string[];
  widthOf: (text: string, body: Body, row: number) => number;
}

const overlap = (a: Area, b: Area) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && a.top < b.top + b.height && b.top < a.top + a.height;

/**
 * The lines of text that fit, for nodes given in the order of their importance. On a small screen letters are larger
 * than the layout allowed for, so a name moves above its node or is left out. Every name comes before any second line.
 */
export function placeLabels(bodies: readonly Body[], { size, isStrong, linesOf, widthOf }: Lettering) {
  const height = (size * LINE_HEIGHT) / 12;
  const nodes = bodies.map(({ x, y, radius }) => ({ x, top: y - radius, width: 2 * radius, height: 2 * radius }));
  const placed: (Area & { body: Body; row: number; text: string })[] = [];
  function place(body: Body, row: number, top: number): boolean {
    const text = linesOf(body)[row];
    if (!text) return false;
    const label = { body, row, text, x: body.x, top, width: widthOf(text, body, row) + size / 2, height: size };
    const covers = (area: Area) => overlap(area, label);
    return !placed.some(covers) && (isStrong(body) || !nodes.some(covers)) && placed.push(label) > 0;
  }

  const below = bodies.flatMap((body) => {
    const away = body.radius * (body.test ? 1.2 : 1) + (isStrong(body) ? 7 : 4);
    if (!place(body, 0, body.y + away)) place(body, 0, body.y - away - size);
    else if (isStrong(body)) place(body, 1, body.y + away + height);
    else return { body, top: body.y + away + height };
    return [];
  });
  for (const { body, top } of below) place(body, 1, top);
  return placed;
}
