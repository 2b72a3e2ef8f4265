import { setTimeout as sleep } from 'node:timers/promises';
import neo4j, { type Driver, type Session, type SessionMode, type Transaction } from 'neo4j-driver';
import type { Neo4jSettings } from '../../model/settings.ts';
import { inSpan } from '../../telemetry/span.ts';
import { explain } from './errors.ts';

export type Parameters = Record<string, unknown>;
/** The caller names the shape of the rows that its query returns. */
export type RunCypher = <Row = never>(text: string, parameters?: Parameters) => Promise<Row[]>;

/** A query may take any time, but one that takes this long has the server checked for a sign of life. */
const SUSPICION_MS = 1000;
const SILENCE_MS = 4000;
/** The driver's own retries wait a second at least. A write waits longer, to outlast a cluster's election. */
const RETRY_DELAYS_MS = { READ: [20, 200], WRITE: [20, 200, 1000, 3000] };

export class Connection {
  readonly #settings: Neo4jSettings;
  readonly #driver: Driver;
  /** With these, a read on any member of a cluster sees all that this process has seen or written. */
  readonly #bookmarks = neo4j.bookmarkManager();
  #probe?: Promise<void>;

  constructor(settings: Neo4jSettings) {
    this.#settings = settings;
    this.#driver = neo4j.driver(settings.uri, neo4j.auth.basic(settings.username, settings.password), {
      connectionTimeout: SILENCE_MS,
      disableLosslessIntegers: true,
      telemetryDisabled: true,
    });
  }

  readonly read: RunCypher = (text, parameters) => this.#traced(text, () => this.#run('READ', text, parameters));
  /** It may be sent twice, so it must be idempotent. */
  readonly write: RunCypher = (text, parameters) => this.#traced(text, () => this.#run('WRITE', text, parameters));

  /** Commits if `work` succeeds. Its locks go with its connection, so a killed process leaves none. */
  async transaction(work: (query: RunCypher) => Promise<void>): Promise<void> {
    const session = this.#session('WRITE');
    try {
      const transaction = session.beginTransaction();
      await work(async (text, parameters) => {
        const { records } = await this.#traced(text, () => this.#explained(transaction.run(text, parameters)));
        return records.map((record) => record.toObject() as never);
      });
      await this.#explained(transaction.commit());
    } finally {
      release(session);
    }
  }

  /** Runs `work` in a read transaction that the server ends after `timeout` milliseconds, and that is never committed. */
  async readOnly<Result>(
    limits: { timeout: number; fetchSize: number },
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const session = this.#session('READ', limits.fetchSize);
    try {
      // Its text is the user's, and stays out of the span.
      return await this.#traced(undefined, () =>
        this.#explained(work(session.beginTransaction({ timeout: limits.timeout }))),
      );
    } finally {
      release(session);
    }
  }

  /** Values travel as parameters, so the text of a query holds none. */
  #traced<Result>(text: string | undefined, work: () => Promise<Result>): Promise<Result> {
    const { uri, database } = this.#settings;
    const attributes = {
      'db.system.name': 'neo4j',
      'db.namespace': database,
      'db.query.text': text,
      'server.address': URL.parse(uri)?.hostname,
    };
    return inSpan('neo4j.query', attributes, work, { kind: 'client' });
  }

  #ping(): Promise<void> {
    return (this.#probe ??= this.#signOfLife().finally(() => (this.#probe = undefined)));
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  #session(defaultAccessMode: SessionMode, fetchSize = -1): Session {
    const { database } = this.#settings;
    return this.#driver.session({ database, defaultAccessMode, bookmarkManager: this.#bookmarks, fetchSize });
  }

  async #run<Row>(mode: SessionMode, text: string, parameters?: Parameters): Promise<Row[]> {
    for (let attempt = 0; ; attempt++) {
      const session = this.#session(mode);
      try {
        const { records } = await this.#watched(session.run(text, parameters));
        return records.map((record) => record.toObject() as Row);
      } catch (error) {
        const delay = RETRY_DELAYS_MS[mode][attempt];
        if (delay === undefined || !neo4j.isRetryableError(error)) throw explain(error, this.#settings);
        await sleep(delay);
      } finally {
        release(session);
      }
    }
  }

  async #explained<Result>(work: PromiseLike<Result>): Promise<Result> {
    try {
      return await this.#watched(work);
    } catch (error) {
      throw explain(error, this.#settings);
    }
  }

  /** The driver would wait for ever on a server that has frozen or been cut off. */
  #watched<Result>(work: PromiseLike<Result>): Promise<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const watch = setInterval(() => void this.#ping().catch(reject), SUSPICION_MS);
    work.then(resolve, reject);
    return promise.finally(() => clearInterval(watch));
  }

  async #signOfLife(): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    // Counted in ticks, so that time in which this process was itself busy is not held against the server.
    let ticks = 0;
    const clock = setInterval(() => {
      if (++ticks === 8) reject(new Error(`no reply in ${SILENCE_MS / 1000} s`));
    }, SILENCE_MS / 8);
    this.#driver.getServerInfo({ database: this.#settings.database }).then(resolve, reject);
    try {
      await promise;
    } catch (error) {
      throw explain(error, this.#settings);
    } finally {
      clearInterval(clock);
    }
  }
}

/** Closing waits for the server, and fails only if it is gone, which the query has reported already. */
function release(session: Session): void {
  session.close().catch(() => undefined);
}
