import { isDoubtful, placeAndName } from '../wording.ts';
import { type Body, type Tie } from './bodies.ts';
import type { Layout } from './layout.ts';
import { placeLabels } from './labels.ts';
import { toneAt, toneOf } from './tones.ts';

type Pen = CanvasRenderingContext2D;

/** What is drawn, and how. */
export interface Scene extends Layout {
  /** The node under the pointer or the keyboard, or else the selected one. */
  focus?: string;
  /** It and its neighbours; the rest fades. */
  lit?: Set<string>;
  colour: (name: string) => string;
}

const DASHES = { history: [1.5, 4], guessed: [6, 4] };
const FADED = 0.28;
const FONT = 'Inter, system-ui, sans-serif';
const opacity = (scene: Scene, { id }: Body) => (!scene.lit || scene.lit.has(id) ? 1 : FADED);

/** A square for what opens into more, a diamond for a test, a circle for the rest. */
function outline(pen: Pen, { x, y, radius, kind, members, test }: Body, grow = 0): void {
  const r = radius + grow;
  pen.beginPath();
  if (test) {
    const tip = r * 1.2;
    for (const [dx, dy] of [
      [0, -tip],
      [tip, 0],
      [0, tip],
      [-tip, 0],
    ] as const)
      pen.lineTo(x + dx, y + dy);
    pen.closePath();
  } else if (kind === 'package' || members) pen.roundRect(x - r, y - r, 2 * r, 2 * r, r * 0.35);
  else pen.arc(x, y, r, 0, 2 * Math.PI);
}

export function paintRings(pen: Pen, { rings, aspect, colour }: Scene): void {
  for (const { distance, outer } of rings.toReversed()) {
    if (distance === undefined) continue;
    pen.beginPath();
    pen.ellipse(0, 0, outer * aspect, outer, 0, 0, 2 * Math.PI);
    pen.fillStyle = pen.strokeStyle = colour(toneAt(distance));
    pen.globalAlpha = 0.035;
    pen.fill();
    pen.globalAlpha = 0.22;
    pen.lineWidth = 1;
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

export function paintNode(pen: Pen, body: Body, scene: Scene): void {
  const tone = scene.colour(toneOf(body));
  outline(pen, body);
  pen.fillStyle = scene.colour('canvas');
  pen.fill();
  pen.globalAlpha = opacity(scene, body) * (body.test || body.outside ? 0.22 : 1);
  pen.fillStyle = pen.strokeStyle = tone;
  pen.fill();
  pen.globalAlpha = opacity(scene, body);
  pen.lineWidth = 1.5;
  pen.stroke();
  if (body.id === scene.focus || body.distance === 0) {
    outline(pen, body, 4);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

export function paintTie(pen: Pen, tie: Tie, scene: Scene): void {
  const { source, target, kind, confidence, weight } = tie;
  const lit = tie.from === scene.focus || tie.to === scene.focus;
  if (tie.weak && !lit) return;
  const angle = Math.atan2(target.y - source.y, target.x - source.x);
  const along = (back: number, turn = 0) =>
    [
      target.x - (target.radius + 3) * Math.cos(angle) - back * Math.cos(angle + turn),
      target.y - (target.radius + 3) * Math.sin(angle) - back * Math.sin(angle + turn),
    ] as const;

  const special = kind === 'co_change' ? 'history' : isDoubtful({ confidence }) && 'guessed';
  const width = kind === 'contains' ? 1 : Math.min(2.5, 0.8 + Math.log10(weight) * 0.6);
  pen.strokeStyle = pen.fillStyle = scene.colour(special || (lit ? 'ink' : 'link'));
  // On a map, what leads to tests or out of view is the background of what is inside.
  const aside = scene.rings.length === 0 && (source.outside || target.outside || source.test);
  const resting = kind === 'contains' ? 0.16 : (special || tie.contracts ? 0.7 : 0.45) * (aside ? 0.5 : 1);
  pen.globalAlpha = lit ? 0.75 : resting * (scene.lit ? 0.3 : 1);
  pen.lineWidth = special ? 1.4 : width;
  pen.setLineDash(special ? DASHES[special] : []);
  pen.beginPath();
  pen.moveTo(source.x, source.y);
  pen.lineTo(...along(kind === 'uses' ? 5 : 0));
  pen.stroke();
  pen.setLineDash([]);
  if (kind === 'uses') {
    pen.beginPath();
    for (const corner of [along(0), along(5 + width, 0.45), along(5 + width, -0.45)]) pen.lineTo(...corner);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** Labels stay readable at any zoom. */
export function paintLabels(pen: Pen, zoom: number, scene: Scene): void {
  const size = Math.min(12, 15 / zoom) * Math.max(1, 0.85 / zoom);
  const isStrong = (body: Body) => body.id === scene.focus || body.distance === 0;
  const fontOf = (body: Body, row: number) =>
    row > 0 ? `${size * 0.88}px ${FONT}` : `${isStrong(body) ? 650 : 450} ${size}px ${FONT}`;
  const importance = (body: Body) => 1000 * Number(isStrong(body)) + 100 * opacity(scene, body) + body.radius;
  const labels = placeLabels(
    scene.bodies.toSorted((a, b) => importance(b) - importance(a)),
    {
      size,
      isStrong,
      linesOf: (body) => (body.id === scene.focus ? placeAndName(body.id).toReversed() : body.lines),
      widthOf: (text, body, row) => Object.assign(pen, { font: fontOf(body, row) }).measureText(text).width,
    },
  );
  const strokeStyle = scene.colour('canvas');
  Object.assign(pen, {
    textAlign: 'center',
    textBaseline: 'top',
    lineJoin: 'round',
    lineWidth: size / 3.5,
    strokeStyle,
  });
  for (const { body, row, text, x, top } of labels) {
    pen.globalAlpha = opacity(scene, body);
    pen.font = fontOf(body, row);
    pen.fillStyle = scene.colour(body.outside || row > 0 ? 'faint' : 'ink');
    pen.strokeText(text, x, top);
    pen.fillText(text, x, top);
  }
  pen.globalAlpha = 1;
}
