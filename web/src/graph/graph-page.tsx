import { useState } from 'react';
import type { Client, GraphView } from '../../../src/client/client.ts';
import { Excerpt } from '../controls/excerpt.tsx';
import { Finder } from '../controls/finder.tsx';
import { hrefOf, navigate, type Route, useRoute } from '../shell/route.ts';
import { useLoad, useService } from '../shell/service.ts';
import { ProblemNote } from '../shell/states.tsx';
import type { Theme } from '../shell/theme.ts';
import { count } from '../wording.ts';
import { Canvas } from './canvas.tsx';
import { filtersOf, RelationFilters, Sliders } from './filters.tsx';
import { Legend } from './legend.tsx';
import { NodeList } from './node-list.tsx';
import { Trail } from './trail.tsx';

const SOURCE_LINES = 9;
const SLIDING_MS = 40;

/** With nothing chosen, the impact view starts as the map, where a click chooses. */
function load(client: Client, repo: string, route: Route, signal: AbortSignal): Promise<GraphView> {
  const { at } = route;
  const { relations, tests, hops, minCount } = filtersOf(route);
  if (route.view === 'impact' && at) return client.reach(repo, { at, hops, minCount }, { signal });
  return client.explore(repo, { at, relations, tests }, { signal });
}

function hintFor(view: GraphView, impact: boolean): string {
  if (view.nodes.length === 0) return 'There is no source here that the graph can see.';
  if (!impact) return 'Click a package, a file or a class to open it. An arrow points to what is used.';
  if (!view.at) return 'Click a node, or search, to see what a change to it reaches.';
  if (view.nodes.length === 1)
    return 'The graph shows nothing that uses this. It cannot see uses through strings or reflection.';
  return 'What a change here reaches. Click a node to move the epicentre.';
}

export function GraphPage({ theme }: { theme: Theme }) {
  const { client, repo } = useService();
  const route = useRoute();
  const [hovered, setHovered] = useState<{ view?: GraphView; id?: string }>({});
  const inputs = [route.view, route.at, route.hide, route.hops, route.together];
  const {
    value: view,
    problem,
    loading,
    retry,
  } = useLoad((signal) => load(client, repo, route, signal), inputs, SLIDING_MS);

  const impact = route.view === 'impact';
  const at = view?.at ?? route.at ?? '';
  const chosen = view?.nodes.find(({ id }) => id === at);
  const isSymbol = chosen?.kind === 'symbol';
  const onHover = (id: string | undefined) => setHovered({ view, id });
  const focus =
    (hovered.view === view ? hovered.id : undefined) ?? (isSymbol && !impact && !chosen.members ? at : undefined);
  const ask = JSON.stringify(isSymbol ? { symbols: [at] } : { files: [at] });

  return (
    <div className="graph">
      <div className="controls">
        <h1 className="unseen">{impact ? 'Impact' : 'Explore'}</h1>
        <nav className="segments" aria-label="Graph mode">
          <a href={hrefOf({ ...route, view: 'explore' })} aria-current={impact ? undefined : 'page'}>
            Explore
          </a>
          <a href={hrefOf({ ...route, view: 'impact' })} aria-current={impact ? 'page' : undefined}>
            Impact
          </a>
        </nav>
        <Finder
          label="Search files and symbols"
          accepts={({ kind }) => kind !== 'ref'}
          onPick={({ value }) => navigate({ at: value })}
        />
        {impact ? <Sliders filters={filtersOf(route)} /> : <RelationFilters filters={filtersOf(route)} />}
      </div>
      <div className="stage" aria-busy={loading}>
        <div className="bar-above">
          <Trail at={at} />
          {at && view && (
            <a className="button" href={hrefOf({ repo, ask })}>
              Full answer
            </a>
          )}
        </div>
        {problem && <ProblemNote problem={problem} onRetry={retry} onSuggestion={(name) => navigate({ at: name })} />}
        {view && (
          <Canvas view={view} focus={focus} theme={theme} onHover={onHover} onOpen={({ id }) => navigate({ at: id })} />
        )}
        {view && <Legend view={view} />}
      </div>
      {view && (
        <div className="contents">
          <p className="faint" role="status">
            {hintFor(view, impact)}
          </p>
          {view.unresolved ? (
            <p className="note">
              {count(view.unresolved, 'use')} of this name could not be resolved, so it may reach more than is drawn.
            </p>
          ) : null}
          {isSymbol && <Excerpt of={{ symbol: at, limit: SOURCE_LINES }} />}
          <NodeList view={view} onHover={onHover} />
        </div>
      )}
    </div>
  );
}
