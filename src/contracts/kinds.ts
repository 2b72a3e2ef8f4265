import type { Kind } from './contract.ts';
import { http } from './http/kind.ts';

/** Every kind of contract. `readers.ts` has the other half of each, which a query need not load. */
export const KINDS: readonly Kind[] = [http];
