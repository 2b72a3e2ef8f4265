// The files of a released store format: what each store held, and what was read from them then.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { contentsOf } from '../indexer/index-contents.js';

export const FIXTURES = join(import.meta.dirname, 'fixtures');
export const NAME = 'released-shop';
export const VECTOR = { model: 'released-model', symbol: 'shop/prices.py#price_of', values: Int8Array.of(3, -4, 0) };

const fileOf = (format) => join(FIXTURES, `format-${format}.json.gz`);

/** `sqlite` holds files in base 64 by their path below the home folder, and `neo4j` the nodes that answers read. */
export const readFixture = (format) => JSON.parse(gunzipSync(readFileSync(fileOf(format))));
export const writeFixture = (format, fixture) => writeFileSync(fileOf(format), gzipSync(JSON.stringify(fixture)));

export const plainContentsOf = async (store) => JSON.parse(JSON.stringify(await contentsOf(await store.open(NAME))));
