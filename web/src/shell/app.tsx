import { lazy, Suspense, useEffect, useMemo, useState } from 'react';
import { type Client, createClient } from '../../../src/client/client.ts';
import { Chat } from '../chat/chat.tsx';
import { Header } from './header.tsx';
import { isInGraph, navigate, useRoute } from './route.ts';
import { Service, useLoad } from './service.ts';
import { Failure, KeyForm, NoRepository, Waiting } from './states.tsx';
import { useStored } from './stored.ts';
import { useTheme } from './theme.ts';

const GraphPage = lazy(async () => ({ default: (await import('../graph/graph-page.tsx')).GraphPage }));

/** The repositories. It waits for a first index that is still being built. */
async function list(client: Client, signal: AbortSignal) {
  const { repos } = await client.tool('list_repos', { limit: 5000 }, { signal });
  if (repos.length === 0) await client.ready({ signal });
  return { repos };
}

/** The page asks again by itself, so it drops the advice to do so. */
const progressIn = (message = '') => message.replace(/ (Try|Ask) again\b.*$/, '');

export function App() {
  const route = useRoute();
  const [theme, switchTheme] = useTheme();
  const [apiKey, setApiKey] = useStored('key');
  // A key may be revoked at any time. Asking for the repositories again then brings the form.
  const [refused, setRefused] = useState<{ apiKey?: string }>();
  const client = useMemo(
    () =>
      createClient({ baseUrl: new URL('.', location.href).href, apiKey, onUnauthorized: () => setRefused({ apiKey }) }),
    [apiKey],
  );

  // Other routes hold a request while an index is built. This one tells its progress at once, and when all are done.
  const readiness = useLoad((signal) => client.ready({ signal }), []);
  const indexing = readiness.problem?.code === 'indexing' ? readiness.problem : undefined;
  const listed = useLoad(
    (signal) => list(client, signal),
    [client, indexing === undefined, refused !== undefined && refused.apiKey === apiKey],
  );
  const repo = route.repo ?? listed.value?.repos[0]?.name;
  const overview = useLoad(
    async (signal) => (repo ? { repo, client, ...(await client.overview(repo, { signal })) } : undefined),
    [client, repo],
  );
  const service = overview.value?.repo === repo && overview.value?.client === client ? overview.value : undefined;
  const row = listed.value?.repos.find(({ name }) => name === repo);
  const inGraph = isInGraph(route);

  useEffect(() => {
    if (repo && !route.repo) navigate({ repo }, { replace: true });
    document.title = repo ? `${repo} · Aftershock` : 'Aftershock';
  }, [repo, route.repo]);
  useEffect(() => {
    if (service && !row && !listed.loading) listed.retry();
  }, [service]);

  function body() {
    const { problem, retry } = listed.problem ? listed : overview;
    if (problem?.code === 'unauthorized') return <KeyForm refused={apiKey !== undefined} onKey={setApiKey} />;
    if (problem ? problem.code === 'indexing' : indexing && !service)
      return <Waiting title="Building the index" detail={progressIn((indexing ?? problem)?.message)} />;
    if (problem) return <Failure problem={problem} onRetry={retry} onSuggestion={(name) => navigate({ repo: name })} />;
    if (listed.value && !repo) return <NoRepository onRetry={listed.retry} />;
    if (!service) return <Waiting title="Loading" />;
    return (
      <Service value={service} key={service.repo}>
        {/* The chat stays mounted behind the graph, so that a run goes on while its draft is explored. */}
        <Chat hidden={inGraph} overview={service} row={row} />
        {inGraph && (
          <Suspense fallback={<Waiting title="Loading" />}>
            <GraphPage theme={theme} />
          </Suspense>
        )}
      </Service>
    );
  }

  return (
    <>
      <Header
        repos={listed.value?.repos ?? []}
        mode={service?.mode}
        inGraph={inGraph}
        theme={theme}
        onSwitchTheme={switchTheme}
        onForgetKey={apiKey === undefined ? undefined : () => setApiKey(undefined)}
      />
      <main>{body()}</main>
    </>
  );
}
