import { topic } from '../../model/topics.ts';
import type { Spot } from '../contract.ts';

/** Code that a registration names: `views.pause`, or in a string `shop.urls` and `./routes/users`. */
export interface Reference {
  name: string;
  line: number;
  endLine?: number;
  /** The name is that of a module, and the file is found by its path. */
  module?: boolean;
  /** The name is that of a symbol, `Type.member`, wherever it is defined. */
  global?: boolean;
}

export interface Route extends Spot {
  /** The name of its router, which is unique in the file. */
  router: string;
  method?: string;
  /** Below its router, as the framework spells it. */
  path: string;
  name?: string;
  endLine: number;
  /** Without them, `symbol` is the handler. */
  handlers?: Reference[];
  middleware?: Reference[];
}

export interface Router {
  /** It is an application, so it needs no mount. */
  root?: boolean;
  prefix?: string;
  /** Comes before the names of its routes. */
  namespace?: string;
  middleware?: Reference[];
}

export interface Mount {
  router: string;
  path: string;
  /** A router of the same file, or code that stands for routers. */
  child: string | Reference;
  namespace?: string;
  /** Its path takes the place of the child's own prefix. */
  replaces?: boolean;
}

export interface PathUse extends Spot {
  method?: string;
  path: string;
  /** `request`: a client sends it. `link`: a page or a redirect leads there. `literal`: the string is all we see. */
  how: 'request' | 'link' | 'literal';
  /** The client goes on to wherever the answer redirects. */
  follows?: boolean;
}

export interface HttpFacts {
  routers?: Record<string, Router>;
  routes?: Route[];
  mounts?: Mount[];
  /** What runs before every route of the project, and the prefix of them all. */
  everywhere?: Router;
  /** The file describes routes, and serves none. */
  describes?: boolean;
  paths?: PathUse[];
  names?: (Spot & { name: string; loose?: boolean })[];
  /** Requests whose path is computed out of sight. */
  unread?: Spot[];
  constants?: Record<string, string>;
}

export const HTTP = topic<HttpFacts>('contracts.http');
