import { MODULE } from '../../model/graph.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import type { Provision } from '../contract.ts';
import { folded } from '../spelling.ts';
import type { Declaration, ProtobufFacts } from './facts.ts';

/** One name of the schemas, with every copy of its declaration. */
export interface Name extends Omit<Declaration, 'line'> {
  key: string;
  /** The last word of the message or service that holds it. */
  owner: string;
  copies: Provision[];
}

/** `GetCurrencyCode` and `addAllAds` as the fields that they stand for. */
export const fieldWords = (word: string): string[] => [
  folded(word),
  ...(/^(?:[gG]et|[sS]et|[hH]as|addAll|add|[cC]lear|putAll|put)([A-Z]\w*?)(?:List|Count|Map|Builder)?$/
    .exec(word)
    ?.slice(1)
    .map(folded) ?? []),
  ...(/^(?:get|set)([A-Z]\w*(?:List|Count|Map))$/.exec(word)?.slice(1).map(folded) ?? []),
];

/** `CartService` for `NewCartServiceClient`, `CartServiceStub` and their like. */
export const serviceIn = (word: string): string =>
  word.replace(
    /^(New|Register|Unimplemented|add_)|(Client|Server|Servicer(_to_server)?|(Blocking|Future|Coroutine)?Stub|Grpc(Kt)?|(Impl)?Base)$/g,
    '',
  );

/** The names that a repository's schemas declare. */
export class Names {
  readonly all: Name[];
  readonly #byWord: Map<string, Name[]>;
  readonly #byOwner: Map<string, Name[]>;

  constructor(files: ReadonlyMap<string, ProtobufFacts>) {
    const byKey = new Map<string, Name>();
    for (const [path, { package: space, declarations = [] }] of files)
      for (const { line, ...declaration } of declarations) {
        const { what, name } = declaration;
        const key = `${what === 'rpc' || what === 'service' ? 'rpc' : 'proto'}:${space ? `${space}.` : ''}${name}`;
        const known = byKey.get(key) ?? { ...declaration, key, owner: lastWord(ownerName(name) ?? ''), copies: [] };
        byKey.set(key, known);
        known.copies.push({ key, path, symbol: MODULE, line });
      }
    this.all = [...byKey.values()];
    this.#byWord = Map.groupBy(
      this.all,
      ({ what, name }) =>
        `${what} ${what === 'message' || what === 'service' ? lastWord(name) : folded(lastWord(name))}`,
    );
    this.#byOwner = Map.groupBy(this.all, ({ owner }) => owner);
  }

  /** Messages and services go by their exact word, and the rest by the folded one. */
  called(what: Name['what'], word: string): readonly Name[] {
    return this.#byWord.get(`${what} ${word}`) ?? [];
  }

  /** These messages, and all that their fields lead to. */
  within(messages: Iterable<string>): Set<string> {
    const found = new Set(messages);
    for (const message of found)
      for (const { types = [] } of this.#byOwner.get(message) ?? []) for (const type of types) found.add(type);
    return found;
  }
}
