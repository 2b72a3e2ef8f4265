import { useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import type { ImpactAnswer } from '../../../src/client/client.ts';
import { type Box, changePicture, type Line, type Way } from '../../../src/present/view/change-picture.ts';
import { LongName } from '../controls/long-name.tsx';
import { hrefOf, useRoute } from '../shell/route.ts';

const WAYS: Record<Way, string> = {
  misfit: 'will break',
  recorded: 'recorded in a run',
  inferred: 'inferred from the code',
  precaution: 'a precaution or a guess',
};

/** As in picture.css: below this width the stages run down the page. */
const narrow = matchMedia('(width < 820px)');
function onResize(notify: () => void) {
  narrow.addEventListener('change', notify);
  return () => narrow.removeEventListener('change', notify);
}

/** A curve from the far side of one box to the near side of the next, in the coordinates of `frame`. */
function curve(from: DOMRect, to: DOMRect, frame: DOMRect, down: boolean, throughLane: boolean): string {
  const point = (x: number, y: number) => `${x - frame.left} ${y - frame.top}`;
  if (down) {
    const [a, b, middle] = [from.x + from.width / 2, to.x + to.width / 2, (from.bottom + to.top) / 2];
    return `M${point(a, from.bottom)}C${point(a, middle)} ${point(b, middle)} ${point(b, to.top)}v${throughLane ? to.height : 0}`;
  }
  const [a, b, middle] = [from.y + from.height / 2, to.y + to.height / 2, (from.right + to.left) / 2];
  return `M${point(from.right, a)}C${point(middle, a)} ${point(middle, b)} ${point(to.left, b)}h${throughLane ? to.width : 0}`;
}

/** The browser lays the boxes out, and the lines are drawn to where they came to stand. */
function useCurves(lines: readonly Line[], down: boolean) {
  const frame = useRef<HTMLDivElement>(null);
  const [curves, setCurves] = useState<{ way: Way; d: string }[]>([]);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      const boxes = new Map(
        [...element.querySelectorAll<HTMLElement>('[data-box]')].map((box) => [box.dataset.box, box]),
      );
      const whole = element.getBoundingClientRect();
      setCurves(
        lines.flatMap(({ way, ...ends }) => {
          const [from, to] = [boxes.get(ends.from), boxes.get(ends.to)];
          if (!from || !to) return [];
          return {
            way,
            d: curve(from.getBoundingClientRect(), to.getBoundingClientRect(), whole, down, to.matches('.lane')),
          };
        }),
      );
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [lines, down]);
  return { frame, curves };
}

function BoxView({ box: { id, label, place, repo, at, way, lane } }: { box: Box }) {
  const route = useRoute();
  if (lane) return <li data-box={id} className="lane" aria-hidden="true" />;
  const href = at && hrefOf({ ...(repo ? { repo } : route), view: 'impact', at });
  return (
    <li data-box={id} className={`box ${way ?? ''} ${place === undefined ? 'rest' : ''}`}>
      <a href={href} title={[repo, at ?? label].filter(Boolean).join(': ')}>
        <code>
          <LongName text={label} />
        </code>
        {(repo ?? place) && (
          <small>
            {repo && <strong>{repo} </strong>}
            {place}
          </small>
        )}
        {way && <span className="unseen">{WAYS[way]}</span>}
      </a>
    </li>
  );
}

export function Picture({ answer }: { answer: ImpactAnswer }) {
  const down = useSyncExternalStore(onResize, () => narrow.matches);
  const { stages, lines } = useMemo(() => changePicture(answer, down ? 3 : 5), [answer, down]);
  const { frame, curves } = useCurves(lines, down);
  if (lines.length === 0) return null;
  const edit = answer.editJudged === false ? 'Code' : 'Edit';
  const titles = { edit, contract: 'Contracts', use: 'Uses', test: 'Tests' };
  return (
    <figure className="part picture" aria-label="The way of the change">
      <div className="stages" ref={frame}>
        <svg aria-hidden="true">
          {curves.map(({ way, d }, at) => (
            <path key={at} className={way} d={d} />
          ))}
        </svg>
        {stages.map(
          ([first, ...rest]) =>
            first && (
              <div key={first.stage} className={first.stage}>
                <span className="label">{titles[first.stage]}</span>
                <ul aria-label={titles[first.stage]}>
                  {[first, ...rest].map((box) => (
                    <BoxView key={box.id} box={box} />
                  ))}
                </ul>
              </div>
            ),
        )}
      </div>
      <figcaption>
        {Object.entries(WAYS).map(
          ([way, meaning]) =>
            lines.some((line) => line.way === way) && (
              <span key={way}>
                <svg aria-hidden="true">
                  <path className={way} d="M0 4h24" />
                </svg>
                {meaning}
              </span>
            ),
        )}
      </figcaption>
    </figure>
  );
}
