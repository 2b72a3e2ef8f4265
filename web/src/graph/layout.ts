import type { GraphView } from '../../../src/client/client.ts';
import { type Body, bodyOf, type Tie } from './bodies.ts';
import { arrangeInLayers } from './layers.ts';
import { arrangeAsMap, type Room } from './map.ts';
import { arrangeInRings, type Ring } from './rings.ts';

export interface Layout {
  bodies: Body[];
  ties: Tie[];
  rings: Ring[];
  /** The width of the rings over their height. */
  aspect: number;
  /** The nodes stand where they stood in the layout before. */
  kept: boolean;
}

/** Where each node of a view stands. A map of the same nodes as `before` holds still, whatever its links. */
export function layOut(view: GraphView, room: Room, before?: Layout): Layout {
  const bodies = view.nodes.map(bodyOf);
  const byId = new Map(bodies.map((body) => [body.id, body]));
  const ties = view.links.flatMap((link) => {
    const [source, target] = [byId.get(link.from), byId.get(link.to)];
    return source && target ? { ...link, source, target } : [];
  });
  const aspect = Math.min(1.7, Math.max(0.7, room.width / room.height));
  const centre = bodies.find(({ distance }) => distance === 0);
  if (centre) return { bodies, ties, aspect, rings: arrangeInRings(centre, bodies, ties, aspect), kept: false };

  if (ties.some(({ contracts }) => contracts)) {
    arrangeInLayers(bodies, ties, room);
    return { bodies, ties, aspect, rings: [], kept: false };
  }

  const kept =
    before?.bodies.length === bodies.length &&
    before.bodies.every(({ id, distance }) => byId.has(id) && distance !== 0);
  if (kept) for (const { id, x, y } of before.bodies) Object.assign(byId.get(id) ?? {}, { x, y });
  else
    arrangeAsMap(
      bodies,
      ties.filter(({ weak }) => !weak),
      room,
      aspect,
    );
  return { bodies, ties, aspect, rings: [], kept };
}
