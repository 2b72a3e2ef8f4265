import type { ViewRelation } from '../../../src/client/client.ts';
import { navigate, type Route } from '../shell/route.ts';
import { count } from '../wording.ts';

const KINDS_OF_LINK: Record<string, ViewRelation[]> = {
  calls: ['calls', 'constructs', 'renders', 'decorates', 'fixture', 'patches'],
  imports: ['imports'],
  inheritance: ['inherits', 'overrides', 'defines'],
  types: ['annotates'],
  reads: ['reads', 'references'],
  contracts: ['requests', 'loads', 'names'],
};

const MOST_HOPS = 6;
const MOST_TOGETHER = 30;

const within = (text: string | undefined, fallback: number, most: number) =>
  Math.min(most, Math.max(1, Math.trunc(Number(text)) || fallback));

export function filtersOf(route: Route) {
  const hidden = route.hide?.split('.') ?? [];
  const kinds = Object.entries(KINDS_OF_LINK);
  return {
    hidden,
    relations: kinds.some(([kind]) => hidden.includes(kind))
      ? kinds.flatMap(([kind, relations]) => (hidden.includes(kind) ? [] : relations))
      : undefined,
    tests: !hidden.includes('tests'),
    hops: within(route.hops, 2, MOST_HOPS),
    minCount: within(route.together, 5, MOST_TOGETHER),
  };
}

type Filters = ReturnType<typeof filtersOf>;

export function RelationFilters({ filters: { hidden } }: { filters: Filters }) {
  const kinds = Object.keys(KINDS_OF_LINK);
  const shown = kinds.filter((kind) => !hidden.includes(kind));
  const toggle = (kind: string) => {
    const next = hidden.includes(kind) ? hidden.filter((other) => other !== kind) : [...hidden, kind];
    navigate({ hide: next.join('.') }, { replace: true });
  };
  return (
    <div className="toggles" role="group" aria-label="Show">
      {[...kinds, 'tests'].map((kind) => (
        <button
          key={kind}
          aria-pressed={!hidden.includes(kind)}
          disabled={shown.length === 1 && shown[0] === kind}
          onClick={() => toggle(kind)}
        >
          {kind}
        </button>
      ))}
    </div>
  );
}

export function Sliders({ filters: { hops, minCount } }: { filters: Filters }) {
  return (
    <div className="sliders">
      <label>
        <span>
          Hops <strong>{hops}</strong>
        </span>
        <input
          type="range"
          min={1}
          max={MOST_HOPS}
          value={hops}
          onChange={(event) => navigate({ hops: event.target.value }, { replace: true })}
        />
      </label>
      <label>
        <span>
          Changed together in at least <strong>{count(minCount, 'commit')}</strong>
        </span>
        <input
          type="range"
          min={1}
          max={MOST_TOGETHER}
          value={minCount}
          onChange={(event) => navigate({ together: event.target.value }, { replace: true })}
        />
      </label>
    </div>
  );
}
