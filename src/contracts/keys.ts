interface Rules {
  noun: string;
  /** Other repositories can use it. */
  shared?: boolean;
  /** Its providers are copies that must agree, so to change one is to change the key. */
  copies?: boolean;
  /** What a provider still does after the key's last user is gone, if that is worth telling. */
  orphan?: string;
}

/** By the part of a key before its colon. */
const RULES: Record<string, Rules> = {
  http: { noun: 'route', shared: true },
  route: { noun: 'route name' },
  template: { noun: 'template' },
  filter: { noun: 'template filter or tag' },
  field: { noun: 'field' },
  env: { noun: 'environment variable', orphan: 'still sets' },
  config: { noun: 'configuration key', orphan: 'still sets' },
  table: { noun: 'table', shared: true, copies: true, orphan: 'still defines' },
  column: { noun: 'column', shared: true, copies: true, orphan: 'still defines' },
  proto: { noun: 'protobuf name', shared: true, copies: true },
  rpc: { noun: 'rpc', shared: true, copies: true },
  handler: { noun: 'handler of', shared: true },
  graphql: { noun: 'GraphQL field', shared: true, copies: true },
  task: { noun: 'task', shared: true },
  topic: { noun: 'topic', shared: true },
  package: { noun: 'package' },
  code: { noun: 'code' },
};

export const prefixOf = (key: string): string => key.slice(0, key.indexOf(':'));
export const nameIn = (key: string): string => key.slice(key.indexOf(':') + 1);
export const rulesOf = (key: string): Rules => RULES[prefixOf(key)] ?? { noun: 'key' };

/** "the route GET /users/{}" */
export const describeKey = (key: string): string => `the ${rulesOf(key).noun} ${nameIn(key)}`;

/** Every key that a name without its prefix may be. */
export const keysNamed = (name: string): string[] => [name, ...Object.keys(RULES).map((prefix) => `${prefix}:${name}`)];
