import type { ReactNode } from 'react';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useService } from '../shell/service.ts';
import { placeAndName } from '../wording.ts';

/** Opens a file or a symbol in the impact graph. With no children it shows the path, its folder fainter. */
export function GraphLink({ to, children }: { to: string; children?: ReactNode }) {
  const { repo } = useService();
  const route = useRoute();
  const [, name] = placeAndName(to);
  return (
    <a
      className="to-graph"
      href={hrefOf({ ...(repo === route.repo ? route : { repo }), view: 'impact', at: to })}
      title="Open in the graph"
    >
      {children ?? (
        <code>
          <span className="faint">{to.slice(0, -name.length)}</span>
          {name}
        </code>
      )}
    </a>
  );
}
