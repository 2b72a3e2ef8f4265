import { splitSymbolId, symbolId } from '../../../src/model/symbol-id.ts';
import { hrefOf, useRoute } from '../shell/route.ts';

/** The way from the root to the folder, file or symbol in view. */
export function Trail({ at }: { at: string }) {
  const route = useRoute();
  const { path, name } = splitSymbolId(at);
  const steps = [...(path || name).matchAll(/[^/]+\/?/g)].map((part) => ({
    text: part[0].replace(/\/$/, ''),
    id: part.input.slice(0, part.index + part[0].length),
  }));
  const symbols = (path ? [...name.matchAll(/[^.]+/g)] : []).map((part) => ({
    text: part[0],
    id: symbolId(path, name.slice(0, part.index + part[0].length)),
  }));
  const all = [{ text: route.repo, id: '' }, ...steps, ...symbols];
  return (
    <nav className="trail" aria-label="Location" ref={(nav) => nav?.scrollTo(nav.scrollWidth, 0)}>
      {all.map(({ text, id }) => (
        <a
          key={id}
          href={hrefOf({ ...route, at: id, view: id ? route.view : 'explore' })}
          aria-current={id === at ? 'location' : undefined}
        >
          {text}
        </a>
      ))}
    </nav>
  );
}
