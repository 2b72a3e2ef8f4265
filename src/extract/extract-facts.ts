import type { Facts } from '../model/facts.ts';

/** Needs no set-up, in any thread: grammars load on first use. `dialectOf(path)` must be defined. */
export async function extractFacts(_path: string, _text: string): Promise<Facts> {
  return { status: 'failed', surface: '', provides: [] };
}
