interface Rules {
  noun: string;
  /** Other repositories can use it. */
  shared?: boolean;
  /** Its providers are copies that must agree, so to change one is to change the key. */
  copies?: boolean;
  /** What a provider still does after the key's last user is gone, if that is worth telling. */
  orphan?: string;
  /** Code depends on its file only by writing such names, so their users are all that an edit of the file reaches. */
  namedInCode?: boolean;
  /** Any code of a process may read it, a library's too. */
  ambient?: boolean;
  /** What must come with a change to a field that stands for the key. */
  madeBy?: string;
  /** Said of a key that is gone, where a use may still fit another. */
  unsure?: string;
}

/** By the part of a key before its colon. */
const RULES: Record<string, Rules> = {
  http: { noun: 'route', shared: true, unsure: 'whose prefix can no longer be told' },
  route: { noun: 'route name' },
  template: { noun: 'template' },
  filter: { noun: 'template filter or tag' },
  library: { noun: 'template library' },
  field: { noun: 'field' },
  env: { noun: 'environment variable', ambient: true, orphan: 'still sets' },
  config: { noun: 'configuration key', orphan: 'still sets' },
  setting: { noun: 'setting' },
  table: { noun: 'table', shared: true, copies: true, orphan: 'still defines', madeBy: 'migration' },
  column: { noun: 'column', shared: true, copies: true, orphan: 'still defines', madeBy: 'migration' },
  proto: { noun: 'protobuf name', shared: true, copies: true, namedInCode: true },
  rpc: { noun: 'rpc', shared: true, copies: true, namedInCode: true },
  handler: { noun: 'handler', shared: true },
  graphql: { noun: 'GraphQL name', shared: true, copies: true },
  task: { noun: 'task', shared: true },
  package: { noun: 'package' },
  topic: { noun: 'topic', shared: true, orphan: 'still listens to' },
  code: { noun: 'entry point' },
};

export const prefixOf = (key: string): string => key.slice(0, key.indexOf(':'));
export const nameIn = (key: string): string => key.slice(key.indexOf(':') + 1);
export const rulesOf = (key: string): Rules => RULES[prefixOf(key)] ?? { noun: 'key' };

/** "the route GET /users/{}" */
export const describeKey = (key: string): string => `the ${rulesOf(key).noun} ${nameIn(key)}`;

/** Every key that a name without its prefix may be. */
export const keysNamed = (name: string): string[] => [name, ...Object.keys(RULES).map((prefix) => `${prefix}:${name}`)];
