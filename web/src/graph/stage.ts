import ForceGraph from 'force-graph';
import type { GraphView } from '../../../src/client/client.ts';
import { type Body, bodyAt, boundsOf, type Tie } from './bodies.ts';
import { layOut } from './layout.ts';
import { paintLabels, paintNode, paintRings, paintTie, type Scene } from './paint.ts';

const MARGIN = 18;
const CLOSEST_FIT = 1.25;
/** How far beside a node a pointer still means it, on the screen. */
const SLACK = { mouse: 4, finger: 22 };
/** As in graph.css: below this width the page scrolls, and the canvas must let it. */
const narrow = matchMedia('(width < 820px)');
const GLIDE_MS = matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 250;

const fingersOf = (event: Event) => ('TouchEvent' in window && event instanceof TouchEvent ? event.touches.length : 0);

export interface StageEvents {
  onOpen: (node: { id: string }) => void;
  onHover: (id: string | undefined) => void;
}

/** The canvas. A view is laid out before it is drawn, so nothing drifts and an idle page draws nothing. */
export function createStage(element: HTMLElement, events: StageEvents) {
  const colours = new Map<string, string>();
  const colour = (name: string) => {
    if (!colours.has(name)) colours.set(name, getComputedStyle(element).getPropertyValue(`--${name}`));
    return colours.get(name) ?? '';
  };
  const scene: Scene = { bodies: [], ties: [], rings: [], aspect: 1, kept: false, colour };
  let fitted = true;

  const graph = new ForceGraph<Body, Tie>(element)
    .cooldownTicks(0)
    .minZoom(0.2)
    .maxZoom(4)
    // The library finds a node by where the pointer was a frame ago, which for a finger is the tap before.
    .enablePointerInteraction(false)
    .enableNodeDrag(false)
    .enablePanInteraction((event) => fingersOf(event) !== 1)
    .enableZoomInteraction((event) => !narrow.matches || event.ctrlKey)
    .onRenderFramePre((pen) => paintRings(pen, scene))
    .linkCanvasObject((tie, pen) => paintTie(pen, tie, scene))
    .onRenderFramePost((pen, zoom) => paintLabels(pen, zoom, scene))
    .onEngineStop(() => {
      if (!fitted) fit(0);
      fitted = true;
    });

  let pointer: keyof typeof SLACK = 'mouse';
  function bodyUnder({ clientX, clientY }: MouseEvent) {
    const { left, top } = element.getBoundingClientRect();
    return bodyAt(scene.bodies, graph.screen2GraphCoords(clientX - left, clientY - top), SLACK[pointer] / graph.zoom());
  }
  element.onpointerdown = (event) => (pointer = event.pointerType === 'mouse' ? 'mouse' : 'finger');
  element.onpointermove = (event) => {
    if (event.pointerType !== 'mouse' || event.buttons > 0) return;
    const body = bodyUnder(event);
    element.classList.toggle('on-node', body !== undefined);
    events.onHover(body?.id);
  };
  element.onclick = (event) => {
    const body = bodyUnder(event);
    // The second click of a double click would land on a node of the next level.
    if (body && event.detail <= 1) events.onOpen(body);
  };

  // Setting a painter is how the library is told to draw again.
  const redraw = () => void graph.nodeCanvasObject((body, pen) => paintNode(pen, body, scene));

  const room = () => ({ width: graph.width() - 2 * MARGIN, height: graph.height() - 2 * MARGIN });

  function fit(milliseconds = GLIDE_MS) {
    if (scene.bodies.length === 0) return;
    const outer = scene.rings.findLast(({ distance }) => distance !== undefined)?.outer ?? 0;
    const rings = outer > 0 ? [{ x: 0, y: 0, reach: outer * scene.aspect, radius: outer, drop: outer }] : [];
    const { x, y, width, height } = boundsOf([...scene.bodies, ...rings]);
    const zoom = Math.min(room().width / width, room().height / height, CLOSEST_FIT);
    graph.centerAt(x, y, milliseconds).zoom(zoom, milliseconds);
  }

  const resize = () => void graph.width(element.clientWidth).height(element.clientHeight);
  const observer = new ResizeObserver(() => {
    resize();
    fit(0);
  });
  resize();
  observer.observe(element);

  function show(view: GraphView) {
    Object.assign(scene, layOut(view, room(), scene));
    fitted &&= scene.kept;
    graph.graphData({ nodes: scene.bodies, links: scene.ties });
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
