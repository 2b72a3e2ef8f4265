import type { Caller } from './model/caller.ts';
import type { ImpactAnswer, ImpactEvent, ImpactRequest } from './model/impact.ts';
import type { Catalog } from './model/repository.ts';
import type { Settings } from './model/settings.ts';
import type { Threads } from './model/thread.ts';
import type { Registry } from './tools/tool.ts';

/** The wired parts. Adapters reach the store only through these. */
export interface App {
  readonly settings: Settings;
  /** Every repository, whoever asks. For a caller's view use `registry`. */
  readonly catalog: Catalog;
  readonly registry: Registry;
  readonly threads: Threads;
  impact(
    request: ImpactRequest,
    options: { caller: Caller; signal?: AbortSignal; onEvent?: (event: ImpactEvent) => void },
  ): Promise<ImpactAnswer>;
  /** Throws `store_unavailable`, quickly, if the store does not answer. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
