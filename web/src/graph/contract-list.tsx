import type { GraphView, ViewLink, ViewNode } from '../../../src/client/client.ts';
import { nameIn, rulesOf } from '../../../src/contracts/keys.ts';
import { MODULE } from '../../../src/model/graph.ts';
import { isKey } from '../../../src/present/view/change-picture.ts';
import { Doubt } from '../controls/doubt.tsx';
import { LongList } from '../controls/long-list.tsx';
import { LongName } from '../controls/long-name.tsx';
import { hrefOf, useRoute } from '../shell/route.ts';
import { count, number, placeAndName } from '../wording.ts';
import { toneOf } from './tones.ts';

/** With more pairs of services than this, each is folded until one of its services is chosen. */
const MOST_OPEN = 3;

/** One end of a contract, in its own repository. */
function End({ at, repo }: { at: string; repo?: string }) {
  const route = useRoute();
  const [path, name] = placeAndName(at);
  const whole = name === MODULE || isKey(name);
  return (
    <a href={hrefOf({ ...(repo ? { repo } : route), view: 'explore', at: whole ? path : at })} title={at}>
      {whole ? placeAndName(path)[1] : name}
    </a>
  );
}

function Pair({ link, from, to, open }: { link: ViewLink; from: ViewNode; to: ViewNode; open: boolean }) {
  const byKey = Map.groupBy(link.contracts ?? [], ({ key }) => key);
  const kinds = [...Map.groupBy(byKey.keys(), (key) => rulesOf(key).noun)];
  const title = `${from.label} → ${to.label}`;
  return (
    <details className="contracts" aria-label={title} open={open}>
      <summary>
        {title} <span className="size">{kinds.map(([kind, keys]) => count(keys.length, kind)).join(', ')}</span>
      </summary>
      <LongList rows={[...byKey]} first={5} className="">
        {([key, uses]) => (
          <>
            <code>
              <LongName text={nameIn(key)} />
            </code>
            {[...Map.groupBy(uses, ({ provider }) => provider)].map(([provider, users]) => (
              <div key={provider} className="faint">
                <LongList rows={users} first={3} className="inline">
                  {({ user, confidence }) => (
                    <>
                      <End at={user} repo={from.repo} /> <Doubt confidence={confidence} />
                    </>
                  )}
                </LongList>
                {provider && (
                  <>
                    → <End at={provider} repo={to.repo} />
                  </>
                )}
              </div>
            ))}
          </>
        )}
      </LongList>
    </details>
  );
}

interface Props {
  view: GraphView;
  chosen?: string;
  onHover: (id: string | undefined) => void;
}

/** The contracts between services, or those of the chosen one, and then every service, drawn or not. */
export function ContractList({ view, chosen, onHover }: Props) {
  const route = useRoute();
  const services = [...view.nodes, ...(view.undrawn ?? [])].sort((a, b) => a.label.localeCompare(b.label));
  const links = Map.groupBy(
    view.links.filter(({ from, to }) => chosen === undefined || from === chosen || to === chosen),
    ({ from }) => from,
  );
  const pairs = services.flatMap((from) =>
    services.flatMap((to) =>
      (links.get(from.id) ?? []).flatMap((link) => (link.to === to.id ? { link, from, to } : [])),
    ),
  );
  return (
    <>
      {pairs.length > 0 && (
        <section className="pairs" aria-label="Contracts">
          <h2 className="label">Contracts</h2>
          {pairs.map((pair) => (
            <Pair
              key={`${pair.from.id} ${pair.to.id}`}
              {...pair}
              open={chosen !== undefined || pairs.length <= MOST_OPEN}
            />
          ))}
        </section>
      )}
      <section className="nodes" aria-label="Services">
        <h2 className="label">
          Services <span className="size">{number(services.length)}</span>
        </h2>
        {services.map((node) => (
          <a
            key={node.id}
            href={hrefOf({ ...route, service: node.id === chosen ? undefined : node.id })}
            title={node.repo ?? node.id}
            aria-current={node.id === chosen || undefined}
            onPointerMove={(event) => event.pointerType === 'mouse' && onHover(node.id)}
            onPointerLeave={() => onHover(undefined)}
          >
            <span className={`dot package tone-${toneOf(node)}`} />
            <span className="name">{node.label}</span>
            <span className="faint">{node.repo ? 'repository' : count(node.size, 'file')}</span>
          </a>
        ))}
      </section>
    </>
  );
}
