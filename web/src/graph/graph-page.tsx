import { useEffect, useRef, useState } from 'react';
import type { GraphView } from '../../../src/client/client.ts';
import { MODULE } from '../../../src/model/graph.ts';
import { Warnings } from '../answer/warnings.tsx';
import { Source } from '../controls/excerpt.tsx';
import { Finder } from '../controls/finder.tsx';
import { hrefOf, navigate, useRoute } from '../shell/route.ts';
import { useService } from '../shell/service.ts';
import { ProblemNote } from '../shell/states.tsx';
import type { Theme } from '../shell/theme.ts';
import { count } from '../wording.ts';
import { Canvas } from './canvas.tsx';
import { ContractList } from './contract-list.tsx';
import { filtersOf, RelationFilters, Sliders } from './filters.tsx';
import { Legend } from './legend.tsx';
import { NodeList } from './node-list.tsx';
import { Trail } from './trail.tsx';
import { useView } from './use-view.ts';

const UNUSED = 'The graph shows nothing that uses this. It cannot see every use through strings or reflection.';

const MODES = { explore: 'Explore', impact: 'Impact', services: 'Services' };

function hintFor(view: GraphView, mode: keyof typeof MODES): string {
  const impact = mode === 'impact';
  if (mode === 'services') {
    return view.links.length > 0
      ? 'An arrow points to the service that provides a route, an rpc, a table, a topic or a package. Click a service for its contracts.'
      : 'No contract was found between services here, or with another repository. A service is a folder with a manifest or a Dockerfile.';
  }
  if (view.nodes.length === 0) return 'There is no source here that the graph can see.';
  if (!impact && view.source && view.usedBy?.length === 0 && !view.at.endsWith(MODULE)) return UNUSED;
  if (!impact) return 'Click a package, a file or a class to open it. An arrow points to what is used.';
  if (!view.at) return 'Click a node, or search, to see what a change to it reaches.';
  if (!view.nodes.some(({ distance }) => distance)) return UNUSED;
  return 'What a change here reaches. Click a node to move the epicentre.';
}

/** After a move to another place: shows the picture, and gives the keyboard a place if the chosen link is gone. */
function useArrival(at: string | undefined) {
  const stage = useRef<HTMLDivElement>(null);
  const contents = useRef<HTMLDivElement>(null);
  const before = useRef(at);
  useEffect(() => {
    const moved = before.current !== undefined && before.current !== at;
    before.current = at;
    if (!moved) return;
    if (document.activeElement === document.body) contents.current?.focus({ preventScroll: true });
    contents.current?.scrollTo(0, 0);
    stage.current?.scrollIntoView({ block: 'nearest' });
  }, [at]);
  return { stage, contents };
}

export function GraphPage({ theme }: { theme: Theme }) {
  const { repo } = useService();
  const route = useRoute();
  const [hovered, setHovered] = useState<{ view?: GraphView; id?: string }>({});
  const { view, problem, loading, retry } = useView(route);
  const { stage, contents } = useArrival(
    route.view === 'services' ? `service ${route.service}` : problem ? route.at : view?.at,
  );

  const mode = route.view === 'impact' || route.view === 'services' ? route.view : 'explore';
  const impact = mode === 'impact';
  const at = view?.at ?? route.at ?? '';
  const service =
    mode === 'services' ? view?.nodes.concat(view.undrawn ?? []).find(({ id }) => id === route.service) : undefined;
  const chosen = view?.nodes.find(({ id }) => id === at);
  const isSymbol = chosen?.kind === 'symbol';
  const onHover = (id: string | undefined) => setHovered({ view, id });
  const focus =
    (hovered.view === view ? hovered.id : undefined) ??
    service?.id ??
    (isSymbol && !impact && !chosen.members ? at : undefined);
  const onOpen = ({ id }: { id: string }) =>
    navigate(mode === 'services' ? { service: id === service?.id ? undefined : id } : { at: id });
  const ask = JSON.stringify(isSymbol ? { symbols: [at] } : { files: [at] });

  return (
    <div className="graph">
      <div className="controls">
        <h1 className="unseen">{MODES[mode]}</h1>
        <nav className="segments" aria-label="Graph mode">
          {Object.entries(MODES).map(([name, title]) => (
            <a key={name} href={hrefOf({ ...route, view: name })} aria-current={name === mode ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <Finder
          label="Search files and symbols"
          accepts={({ kind }) => kind !== 'ref'}
          onPick={({ value }) => navigate({ at: value, view: impact ? 'impact' : 'explore' })}
        />
        {impact && <Sliders filters={filtersOf(route)} />}
        {mode === 'explore' && <RelationFilters filters={filtersOf(route)} />}
      </div>
      <div className="stage" ref={stage} aria-busy={loading}>
        <div className="bar-above">
          <Trail at={at} />
          {service && (
            <a
              className="button"
              href={hrefOf({ repo: service.repo ?? repo, view: 'explore', at: service.repo ? undefined : service.id })}
            >
              Explore {service.label}
            </a>
          )}
          {at && view && (
            <a className="button" href={hrefOf({ repo, ask })}>
              Full answer
            </a>
          )}
        </div>
        {problem && <ProblemNote problem={problem} onRetry={retry} onSuggestion={(name) => navigate({ at: name })} />}
        {view && <Canvas view={view} focus={focus} theme={theme} onHover={onHover} onOpen={onOpen} />}
        {view && <Legend view={view} ofServices={mode === 'services'} />}
      </div>
      {view && (
        <div className="contents" ref={contents} tabIndex={-1} role="region" aria-label={`About ${at || repo}`}>
          <Warnings warnings={view.warnings} />
          <p className="faint" role="status">
            {hintFor(view, mode)}
          </p>
          {view.unresolved ? (
            <p className="note">
              {count(view.unresolved, 'use')} of this name could not be resolved, so it may reach more than is drawn.
            </p>
          ) : null}
          {view.source && <Source value={view.source} />}
          {mode === 'services' ? (
            <ContractList view={view} chosen={service?.id} onHover={onHover} />
          ) : (
            <NodeList view={view} onHover={onHover} />
          )}
        </div>
      )}
    </div>
  );
}
