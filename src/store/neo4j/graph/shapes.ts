import { type Relation, RELATIONS } from '../../../model/graph.ts';

/** Raise it when the property graph or its stored steps change. Until an index is written again, its pages answer. */
const GRAPH_FORMAT = 2;

/** What a `Repo` holds as `graphVersion` while its property graph is whole and is that of this version of the index. */
export const stampOf = (version: string): string => `${GRAPH_FORMAT}:${version}`;

/** `DEFINES` leads from a file to its symbols, so the relation of that name takes another. */
export const typeOf = (relation: Relation): string =>
  relation === 'defines' ? 'IMPLEMENTS_DECLARATION' : relation.toUpperCase();

export const USE_TYPES = RELATIONS.map(typeOf);
