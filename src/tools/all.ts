import { callGraphTraverse } from './call-graph-traverse.ts';
import { dropRepo } from './drop-repo.ts';
import { findSymbol } from './find-symbol.ts';
import { hotspots } from './hotspots.ts';
import { indexRepo } from './index-repo.ts';
import { listFiles } from './list-files.ts';
import { listRepos } from './list-repos.ts';
import { moduleMap } from './module-map.ts';
import { neighbors } from './neighbors.ts';
import { pathBetween } from './path-between.ts';
import { readSource } from './read-source.ts';
import { searchText } from './search-text.ts';
import type { Tool } from './tool.ts';
import { whatItCalls } from './what-it-calls.ts';
import { whoCalls } from './who-calls.ts';

/** A tool listed here is an HTTP route, an MCP tool, a command and, if it only reads, one of the agent's tools. */
export const TOOLS: readonly Tool[] = [
  findSymbol,
  whoCalls,
  whatItCalls,
  callGraphTraverse,
  pathBetween,
  neighbors,
  readSource,
  searchText,
  hotspots,
  moduleMap,
  listFiles,
  listRepos,
  indexRepo,
  dropRepo,
];
