import type { GraphView, ViewLink } from '../../../src/client/client.ts';
import { Doubt } from '../controls/doubt.tsx';
import { LongList } from '../controls/long-list.tsx';
import { hrefOf, useRoute } from '../shell/route.ts';
import { number, placeAndName } from '../wording.ts';

/** The contracts between services, or those of the chosen one, each with its two ends as links. */
export function ContractList({ view, chosen }: { view: GraphView; chosen?: string }) {
  const route = useRoute();
  const nodes = new Map([...view.nodes, ...(view.undrawn ?? [])].map((node) => [node.id, node]));
  const titleOf = ({ from, to }: ViewLink) => `${nodes.get(from)?.label} → ${nodes.get(to)?.label}`;
  function end(service: string, at: string) {
    const repo = nodes.get(service)?.repo;
    const [path, name] = placeAndName(at);
    return (
      <a href={hrefOf({ ...(repo ? { repo } : route), view: 'explore', at })} title={at}>
        {name.startsWith('<') || name.includes(':') ? placeAndName(path)[1] : name}
      </a>
    );
  }
  return view.links
    .filter(({ from, to }) => chosen === undefined || from === chosen || to === chosen)
    .toSorted((a, b) => titleOf(a).localeCompare(titleOf(b)))
    .map((link) => {
      const byKey = [...Map.groupBy(link.contracts ?? [], ({ key }) => key)];
      return (
        <section key={`${link.from} ${link.to}`} className="contracts" aria-label={titleOf(link)}>
          <h2>
            {titleOf(link)} <span className="size">{number(byKey.length)}</span>
          </h2>
          <LongList rows={byKey} first={chosen ? 20 : 3} className="">
            {([key, uses]) => (
              <>
                <code>{key}</code>
                {uses.map(({ user, provider, confidence }) => (
                  <p key={user} className="faint">
                    {end(link.from, user)} → {end(link.to, provider)} <Doubt confidence={confidence} />
                  </p>
                ))}
              </>
            )}
          </LongList>
        </section>
      );
    });
}
