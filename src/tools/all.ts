import { callGraphTraverse } from './call-graph-traverse.ts';
import { coChangeNeighbors } from './co-change-neighbors.ts';
import { dropRepo } from './drop-repo.ts';
import { findSymbol } from './find-symbol.ts';
import { graphQuery } from './graph-query.ts';
import { graphSchema } from './graph-schema.ts';
import { hotspots } from './hotspots.ts';
import { impactOf } from './impact-of.ts';
import { indexRepo } from './index-repo.ts';
import { likelyReviewer } from './likely-reviewer.ts';
import { listFiles } from './list-files.ts';
import { listRepos } from './list-repos.ts';
import { moduleMap } from './module-map.ts';
import { neighbors } from './neighbors.ts';
import { pathBetween } from './path-between.ts';
import { readSource } from './read-source.ts';
import { searchText } from './search-text.ts';
import { semanticSearch } from './semantic-search.ts';
import { testCoverage } from './test-coverage.ts';
import type { Tool } from './tool.ts';
import { whatItCalls } from './what-it-calls.ts';
import { whoCalls } from './who-calls.ts';

const ALL = [
  impactOf,
  findSymbol,
  whoCalls,
  whatItCalls,
  callGraphTraverse,
  pathBetween,
  neighbors,
  readSource,
  searchText,
  semanticSearch,
  coChangeNeighbors,
  testCoverage,
  likelyReviewer,
  hotspots,
  moduleMap,
  graphSchema,
  graphQuery,
  listFiles,
  listRepos,
  indexRepo,
  dropRepo,
] as const;

/** A tool listed here is an HTTP route, an MCP tool, a command and, if it only reads, one of the agent's tools. */
export const TOOLS: readonly Tool[] = ALL;

/** Each tool's input and output, by its name. */
export type ToolTypes = { [Types in NonNullable<(typeof ALL)[number]['types']> as Types['name']]: Omit<Types, 'name'> };
