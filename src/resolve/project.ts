import type { Facts, FactsSummary, Surface } from '../model/facts.ts';

/** One state of a repository, as the resolver sees it. */
export interface Project {
  /** Every indexed file, source or not, sorted. */
  readonly paths: readonly string[];
  /** Absent for a file that is not parsed. Asked only when needed. */
  facts(path: string): Facts | undefined;
  /** For a file other than the one being resolved. Without it, the surface is cut from its facts. */
  surface?(path: string): Surface | undefined;
  /** Like `facts`, but cheap: it may be asked for every file. */
  summary(path: string): FactsSummary | undefined;
  /** The files whose summary provides a key, sorted. Without it, every summary is asked for. */
  providers?(key: string): readonly string[];
  /** The text of a file for which `isResolverConfig` holds. */
  text(path: string): string | undefined;
}
