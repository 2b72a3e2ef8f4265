export interface Neo4jSettings {
  uri: string;
  username: string;
  password: string;
  database?: string;
}

export interface AgentSettings {
  /** Absent: the deterministic planner answers. */
  anthropic?: { apiKey: string; baseUrl?: string; model: string };
  maxTurns: number;
  /** Characters of source that the model may read for one question. */
  sourceBudget: number;
  /** Input and output tokens for one question, after which the model must conclude. */
  tokenBudget: number;
  /** After this long the user gets the graph's answer. */
  deadlineMs: number;
  /** Agent runs at once, in this process. */
  concurrency: number;
  threadTtlMs: number;
}

export interface VoyageSettings {
  apiKey: string;
  baseUrl?: string;
  model: string;
}

export interface ApiKey {
  key: string;
  write: boolean;
  repos?: string[];
}

export interface AccessSettings {
  keys: ApiKey[];
  /** Origins of pages that may call the API. */
  corsOrigins: string[];
  /** Host names that the service answers to, besides loopback. */
  hosts: string[];
  /** Requests a minute for each key or address. */
  rateLimit: number;
  /** What `index_repo` may be given over the network. */
  indexFolders: string[];
  indexHosts: string[];
}

export interface Settings {
  home: string;
  neo4j?: Neo4jSettings;
  voyage?: VoyageSettings;
  agent: AgentSettings;
  access: AccessSettings;
  /** How often a serving indexer fetches the repositories given by URL; 0 is never. */
  fetchIntervalMs: number;
  /** The room for all threads together. */
  threadBytes: number;
  /** The most processes in which a service works out answers. */
  workers: number;
  /** The most requests that a service has under way. It refuses further ones. */
  maxRequests: number;
  logLevel: string;
}
