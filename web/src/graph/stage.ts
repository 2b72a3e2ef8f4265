import { forceLink, forceManyBody, forceX, forceY } from 'd3-force';
import ForceGraph from 'force-graph';
import type { GraphView, ViewNode } from '../../../src/client/client.ts';
import { apart, type Body, bodyOf, boundsOf, inRings, ringsOf, type Tie } from './layout.ts';
import { paintHitArea, paintLabels, paintNode, paintRings, paintTie, type Scene } from './paint.ts';

const LAYOUT_TICKS = 300;
const MARGIN = 36;
const CLOSEST_FIT = 1.35;
const GLIDE_MS = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250;

export interface StageEvents {
  onOpen: (node: ViewNode) => void;
  onHover: (id: string | undefined) => void;
}

/** The canvas. A view is laid out before it is drawn, so nothing drifts and an idle page does no work. */
export function createStage(element: HTMLElement, events: StageEvents) {
  const colours = new Map<string, string>();
  const colour = (name: string) => {
    if (!colours.has(name)) colours.set(name, getComputedStyle(element).getPropertyValue(`--${name}`));
    return colours.get(name) ?? '';
  };
  const scene: Scene = { bodies: [], ties: [], rings: [], aspect: 1, colour };
  let fitted = true;

  const graph = new ForceGraph<Body, Tie>(element)
    .warmupTicks(LAYOUT_TICKS)
    .cooldownTicks(0)
    .minZoom(0.2)
    .maxZoom(4)
    // The library's tooltips are HTML, which a name must never become.
    .nodeLabel(() => '')
    .linkLabel(() => '')
    .linkPointerAreaPaint(() => {})
    .nodePointerAreaPaint(paintHitArea)
    .onRenderFramePre((pen) => paintRings(pen, scene))
    .linkCanvasObject((tie, pen) => paintTie(pen, tie, scene))
    .onRenderFramePost((pen, zoom) => paintLabels(pen, zoom, scene))
    .onNodeClick((body) => events.onOpen(body))
    .onNodeHover((body) => events.onHover(body?.id))
    .onEngineStop(() => {
      if (!fitted) fit(0);
      fitted = true;
    });

  // Setting a painter is how the library is told to draw again.
  const redraw = () => void graph.nodeCanvasObject((body, pen) => paintNode(pen, body, scene));

  function fit(milliseconds = GLIDE_MS) {
    if (scene.bodies.length === 0) return;
    const { x, y, width, height } = boundsOf(scene.bodies);
    const zoom = Math.min((graph.width() - 2 * MARGIN) / width, (graph.height() - 3 * MARGIN) / height, CLOSEST_FIT);
    graph.centerAt(x, y + MARGIN / 3, milliseconds).zoom(zoom, milliseconds);
  }

  const resize = () => void graph.width(element.clientWidth).height(element.clientHeight);
  const observer = new ResizeObserver(() => {
    resize();
    fit(0);
  });
  resize();
  observer.observe(element);

  function show(view: GraphView) {
    const bodies = view.nodes.map(bodyOf);
    const byId = new Map(bodies.map((body) => [body.id, body]));
    const ties = view.links.flatMap((link) => {
      const [source, target] = [byId.get(link.from), byId.get(link.to)];
      return source && target ? { ...link, source, target } : [];
    });
    const aspect = Math.min(1.7, Math.max(0.8, (1.08 * graph.width()) / graph.height()));
    const radial = bodies.some(({ distance }) => distance === 0);
    const rings = radial ? ringsOf(bodies, aspect) : [];
    const degrees = Map.groupBy(
      ties.flatMap(({ from, to }) => [from, to]),
      (id) => id,
    );
    const degreeOf = ({ id }: Body) => degrees.get(id)?.length ?? 1;
    const pull = ({ source, target, kind }: Tie) => {
      if (radial) return target.distance === 0 ? 0 : 0.12;
      return kind === 'contains' ? 0.5 : 0.5 / Math.min(degreeOf(source), degreeOf(target));
    };
    const repulsion = radial ? -140 : -250 - 14_000 / (bodies.length + 4);

    Object.assign(scene, { bodies, ties, rings, aspect });
    fitted = false;
    graph
      .d3Force('center', null)
      .d3Force(
        'link',
        forceLink<Body, Tie>()
          .distance(({ kind }) => (kind === 'contains' ? 50 : 110))
          .strength(pull),
      )
      .d3Force('charge', forceManyBody<Body>().strength(repulsion))
      .d3Force('x', radial ? null : forceX<Body>().strength(0.13 / aspect))
      .d3Force('y', radial ? null : forceY<Body>().strength(0.13 * aspect))
      .d3Force('rings', radial ? inRings(bodies, rings, aspect) : null)
      .d3Force('apart', apart(bodies))
      .graphData({ nodes: bodies, links: ties });
    redraw();
  }

  return {
    show,
    fit: () => fit(),
    zoomBy: (factor: number) => void graph.zoom(graph.zoom() * factor, GLIDE_MS),
    focus(id: string | undefined) {
      const ends = scene.ties.flatMap(({ from, to }) => (from === id || to === id ? [from, to] : []));
      const shown = id !== undefined && scene.bodies.some((body) => body.id === id);
      Object.assign(scene, { focus: id, lit: shown ? new Set([id, ...ends]) : undefined });
      redraw();
    },
    recolour() {
      colours.clear();
      redraw();
    },
    close() {
      observer.disconnect();
      graph._destructor();
    },
  };
}

export type Stage = ReturnType<typeof createStage>;
