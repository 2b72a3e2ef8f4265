import neo4j, { type Plan } from 'neo4j-driver';
import { AftershockError, messageOf } from '../../model/errors.ts';
import type { CypherRequest, CypherResult } from '../../model/repository.ts';
import type { Connection } from './connection.ts';

const TIMEOUT_MS = 10_000;
/** Rows stop once their JSON is this long. */
const MOST_CHARACTERS = 8_000_000;
/** Operators that a read transaction allows, and that reach beyond the graph. */
const BEYOND_THE_GRAPH = /^(LoadCSV|ProcedureCall|Show|Terminate|TransactionApply|TransactionForeach)/;
/** A function of any other namespace comes from a plug-in, and may do what a procedure can. */
const BUILT_IN = /^(date|datetime|localdatetime|localtime|time|duration|point|vector\.similarity)\.\w+$/i;
/** These nodes hold each file's text, with the values that `read_source` hides. No query should come upon them by chance. */
const TEXTS = 'AftershockPart';

const refuse = (cause: string) =>
  new AftershockError(
    'forbidden',
    `The query was not run: it ${cause}. It may only read the graph, with MATCH and RETURN.`,
  );

/** The plan shows what a query does, however its text is spelled. */
function checkPlan({ operatorType, arguments: { Details: details = '' }, children }: Plan): void {
  const operator = operatorType.replace(/@.*/, '');
  if (BEYOND_THE_GRAPH.test(operator)) throw refuse(`uses ${operator}`);
  if (details.includes(`:${TEXTS}`)) throw refuse('reads the stored files, which read_source gives');
  const functions = details.replaceAll('`', '').match(/[\p{L}\p{N}_]+(\.[\p{L}\p{N}_]+)+(?=\()/gu) ?? [];
  const foreign = functions.find((name) => !BUILT_IN.test(name));
  if (foreign) throw refuse(`calls ${foreign}`);
  children.forEach(checkPlan);
}

/** JSON has one kind of number, and Cypher's LIMIT takes only an integer. */
function asCypher(value: unknown): unknown {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(asCypher);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asCypher(item)]));
}

function asJson(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(asJson);
  if (neo4j.isNode(value)) {
    return { labels: value.labels, properties: value.labels.includes(TEXTS) ? {} : asJson(value.properties) };
  }
  if (neo4j.isRelationship(value)) return { type: value.type, properties: asJson(value.properties) };
  if (neo4j.isPath(value))
    return asJson([value.start, ...value.segments.flatMap((step) => [step.relationship, step.end])]);
  // What is left besides maps are dates, durations and points.
  if (Object.getPrototypeOf(value) !== Object.prototype) return (value as { toString(): string }).toString();
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asJson(item)]));
}

/** A fault of the query is the asker's to mend, unlike one of the server. */
function faultOf(error: unknown, timeoutMs: number): unknown {
  const code = error instanceof neo4j.Neo4jError ? error.code : '';
  if (/TransactionTimedOut|Transaction\.Terminated/.test(code)) {
    return new AftershockError(
      'query_stopped',
      `The query was stopped after ${timeoutMs / 1000} s. Narrow its MATCH, or bound its paths.`,
    );
  }
  if (/OutOfMemory|MemoryPool|StackOverFlow/i.test(code)) {
    return new AftershockError(
      'query_stopped',
      'The query was stopped, since it needs too much memory. Narrow its MATCH.',
    );
  }
  if (!/Statement\.|Procedure\.|Schema\.|Request\.|Database\./.test(code)) return error;
  return new AftershockError('invalid_request', `Neo4j cannot run the query: ${messageOf(error).slice(0, 1000)}`);
}

/** Runs a user's Cypher, if its plan only reads the graph, in a read transaction that is never committed. */
export function freeQuery(
  connection: Connection,
  { cypher, parameters, limit, timeoutMs = TIMEOUT_MS }: CypherRequest,
): Promise<CypherResult> {
  const values = asCypher(parameters) as object;
  return connection.readOnly({ timeout: timeoutMs, fetchSize: Math.min(limit + 1, 100) }, async (transaction) => {
    try {
      const home = (await transaction.run('RETURN 1')).summary.database.name;
      const { summary } = await transaction.run(`EXPLAIN\n${cypher}`, values);
      if (summary.queryType !== 'r' || !summary.plan) throw refuse('writes, or administers the server');
      if (summary.database.name !== home) throw refuse('names another database');
      checkPlan(summary.plan);

      const result = transaction.run(cypher, values);
      const rows: unknown[][] = [];
      let size = 0;
      for await (const record of result) {
        const row = [...record.values()].map(asJson);
        size += JSON.stringify(row).length;
        if (rows.length === limit || size > MOST_CHARACTERS)
          return { columns: record.keys.map(String), rows, truncated: true };
        rows.push(row);
      }
      return { columns: await result.keys(), rows, truncated: false };
    } catch (error) {
      throw faultOf(error, timeoutMs);
    }
  });
}
