import { useEffect, useEffectEvent, useRef } from 'react';
import type { GraphView } from '../../../src/client/client.ts';
import { Icon } from '../controls/icon.tsx';
import type { Theme } from '../shell/theme.ts';
import { count } from '../wording.ts';
import { createStage, type Stage, type StageEvents } from './stage.ts';

interface Props extends StageEvents {
  view: GraphView;
  focus?: string;
  theme: Theme;
}

export function Canvas({ view, focus, theme, ...events }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const stage = useRef<Stage>(undefined);
  const onOpen = useEffectEvent(events.onOpen);
  const onHover = useEffectEvent(events.onHover);

  useEffect(() => {
    if (element.current) stage.current = createStage(element.current, { onOpen, onHover });
    return () => stage.current?.close();
  }, []);
  useEffect(() => stage.current?.show(view), [view]);
  useEffect(() => stage.current?.focus(focus), [view, focus]);
  useEffect(() => stage.current?.recolour(), [theme]);

  const description = `A graph of ${count(view.nodes.length, 'node')} and ${count(view.links.length, 'link')}. The list beside it has the same nodes.`;
  return (
    <>
      <div
        className="canvas"
        ref={element}
        role="img"
        aria-label={description}
        onPointerLeave={() => events.onHover(undefined)}
      />
      <div className="camera">
        <button className="square" aria-label="Zoom in" onClick={() => stage.current?.zoomBy(1.4)}>
          <Icon name="plus" />
        </button>
        <button className="square" aria-label="Zoom out" onClick={() => stage.current?.zoomBy(1 / 1.4)}>
          <Icon name="minus" />
        </button>
        <button className="square" aria-label="Fit to the window" onClick={() => stage.current?.fit()}>
          <Icon name="fit" />
        </button>
      </div>
    </>
  );
}
