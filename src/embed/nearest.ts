import { messageOf, type Warning } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import type { VoyageSettings } from '../model/settings.ts';
import type { Store } from '../store/store.ts';

/** After this long a search by words alone is the better answer. */
const PATIENCE_MS = 3000;

/** A `Repository.nearest` that never fails: it finds nothing, and adds the reason to `warnings`. */
export function nearestIn(
  voyage: VoyageSettings,
  store: Store,
  name: string,
  warnings: Warning[],
): NonNullable<Repository['nearest']> {
  return async (text, count) => {
    let reason = 'This repository has no embeddings yet: run "aftershock index" with VOYAGE_API_KEY set';
    try {
      const { embedTexts } = await import('./voyage.ts');
      const { vectors } = await embedTexts(voyage, [text.toWellFormed()], 'query', AbortSignal.timeout(PATIENCE_MS));
      const found = vectors[0] && (await store.vectors.nearest(name, voyage.model, vectors[0], count));
      if (found?.length) return found;
    } catch (error) {
      reason = messageOf(error);
    }
    const code = 'embeddings_unavailable';
    if (!warnings.some((warning) => warning.code === code)) {
      warnings.push({ code, message: `Searched by words alone. ${reason}.` });
    }
    return [];
  };
}
