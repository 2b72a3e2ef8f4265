import { posix } from 'node:path';
import { MODULE } from '../../model/graph.ts';
import { lastWord, ownerName, symbolId } from '../../model/symbol-id.ts';
import type { ContractUse, Kind, Matcher, Provision, Surroundings } from '../contract.ts';
import { fields } from '../fields/kind.ts';
import { nameIn, prefixOf } from '../keys.ts';
import { distinct } from '../mentions.ts';
import { capitalised, folded, isCompound } from '../spelling.ts';
import { nearest, once } from '../surroundings.ts';
import { PROTOBUF, type ProtobufFacts } from './facts.ts';
import { fieldFinder, type Meaning } from './meaning.ts';
import { type Name, Names, serviceIn } from './names.ts';

type Files = ReadonlyMap<string, ProtobufFacts>;

/** The code that answers each rpc. It uses the rpc's name, and provides what clients run. */
function handlersOf(schema: Names, files: Files, repository: Surroundings) {
  const written = [...files].filter(([path, { words }]) => words && !repository.isTest(path));
  return written.flatMap(([path, { serves = [] }]) =>
    serves.flatMap(({ service, methods }) => {
      // Go registers a type in one file, and may give it its methods in another.
      const paths = path.endsWith('.go')
        ? written.flatMap(([other]) => (repository.projectOf(other) === repository.projectOf(path) ? other : []))
        : [path];
      const symbols = paths.flatMap((one) => repository.symbolsIn(one));
      const candidates = methods
        ? methods.map((method) => ({
            ...method,
            path,
            runs: symbols.find(({ name }) => lastWord(name) === method.handler)?.name ?? method.symbol,
          }))
        : symbols
            .filter(({ kind, exported }) => kind === 'method' && (exported || !path.endsWith('.go')))
            .map((method) => ({ ...method, name: lastWord(method.name), symbol: method.name, runs: method.name }));
      return candidates.flatMap(({ name, path: file, symbol, line, runs }) =>
        schema
          .called('rpc', folded(name))
          .filter(({ owner }) => owner === service)
          .map((rpc) => ({ rpc, place: { path: file, symbol, line }, runs })),
      );
    }),
  );
}

/** A generated file holds every name of its schema, or with `grpc` in its name only the services. */
function generatedUses(schema: Names, files: Files, repository: Surroundings): ContractUse[] {
  const schemas = Map.groupBy(
    schema.all.flatMap((name) => name.copies.map(({ path }) => ({ path, name }))),
    ({ path }) => path,
  );
  const byBase = Map.groupBy(schemas.keys(), (path) => posix.basename(path));
  return [...files].flatMap(([path, { source }]) => {
    if (source === undefined) return [];
    const all = byBase.get(posix.basename(source)) ?? [];
    const exact = all.filter((one) => `/${one}`.endsWith(`/${source}`));
    const distance = (one: string) => posix.relative(path, one).split('/').length;
    const [origin = ''] = (exact.length > 0 ? exact : all).toSorted((a, b) => distance(a) - distance(b));
    const symbols = new Map(repository.symbolsIn(path).map((symbol) => [folded(symbol.name), symbol]));
    return (schemas.get(origin) ?? []).flatMap(({ name: { key, name } }): ContractUse | [] => {
      if (/grpc|_services/i.test(posix.basename(path)) && prefixOf(key) !== 'rpc') return [];
      const symbol = symbols.get(folded(name)) ?? symbols.get(folded(name.replace('.', 'Client.')));
      return { key, path, symbol: symbol?.name ?? MODULE, line: symbol?.line ?? 1, relation: 'names', generated: true };
    });
  });
}

function wordUses(path: string, { words = [], types = [], methods = [] }: ProtobufFacts): ContractUse[] {
  const typeNames = [...new Set(types.map(({ name }) => serviceIn(name)))];
  const byWord = words.flatMap(({ name, on = '', called, symbol, line }): ContractUse[] => {
    const use = { path, symbol, line, relation: 'names' as const, hints: [on, ...typeNames] };
    const calls = called
      ? [
          { ...use, key: `rpc:${name}` },
          { ...use, key: `handler:${name}`, relation: 'requests' as const },
        ]
      : [];
    const isField = !called || (/^([gG]et|set|has|add|clear|put)[A-Z]/.test(name) && !/stub|client|server/i.test(on));
    return isField ? [{ ...use, key: `proto:${name}` }, ...calls] : calls;
  });
  return [
    ...byWord,
    ...methods.map(({ name, ...spot }): ContractUse => ({ ...spot, path, key: `rpc:${name}`, relation: 'names' })),
    ...types.map(({ name, ...spot }): ContractUse => ({ ...spot, path, key: `proto:${name}`, relation: 'names' })),
  ];
}

/** Code and templates that handle a message without importing its class, in a project that has such classes. */
function distantUses(schema: Names, files: Files, repository: Surroundings): ContractUse[] {
  const projects = new Set([...files].flatMap(([path, { words }]) => (words ? repository.projectOf(path) : [])));
  const counts = (path: string) => !files.has(path) && projects.has(repository.projectOf(path));
  const spellings = schema.all.flatMap(({ what, name }) => {
    const pascal = lastWord(name).split('_').map(capitalised).join('');
    return what === 'field'
      ? [lastWord(name), pascal, pascal.replace(/^./, (first) => first.toLowerCase()), `Get${pascal}`, `get${pascal}`]
      : [];
  });
  const inCode = [...new Set(spellings)].flatMap((word) =>
    repository
      .memberUses(word)
      .filter(({ path, target }) => counts(path) && (target ? files.get(target.path)?.source : isCompound(word)))
      .map(({ path, symbol, line }) => ({ path, symbol, line, key: `proto:${word}`, hints: [] })),
  );
  const inTemplates = [...repository.filesWith(fields.topic)].flatMap(([path, { lookups = [] }]) =>
    counts(path) ? lookups.map(({ on, name, ...spot }) => ({ ...spot, path, key: `proto:${name}`, hints: [on] })) : [],
  );
  return [...inCode, ...inTemplates].map((use) => ({ ...use, relation: 'names' }));
}

export const protobuf: Kind<ProtobufFacts> = {
  topic: PROTOBUF,
  gather(files, repository) {
    const schema = new Names(files);
    const byKey = new Map(schema.all.map((name) => [name.key, name]));
    const served = distinct(
      handlersOf(schema, files, repository),
      ({ rpc, place }) => `${rpc.key} ${place.path} ${place.symbol}`,
    );
    const handlers = served.map(({ rpc, place, runs }): Provision => ({
      ...place,
      key: `handler:${nameIn(rpc.key)}`,
      alias: place.symbol === runs,
      handlers: [symbolId(place.path, runs)],
    }));
    const handlersByKey = Map.groupBy(handlers, ({ key }) => `rpc:${nameIn(key)}`);
    const findField = fieldFinder(schema, files, repository);
    const servicesOf = once(
      (project) =>
        new Set(
          [...files].flatMap(([path, { types = [] }]) =>
            repository.projectOf(path) === project ? types.map(({ name }) => serviceIn(name)) : [],
          ),
        ),
    );

    function meaningOf(use: ContractUse, foreign?: boolean): Meaning {
      const { key, path, line, hints } = use;
      const [word, whole] = [nameIn(key), byKey.get(key)];
      if (whole && !hints) return { names: [whole], sure: true };
      const targets = () =>
        foreign ? [] : repository.usedAt(path, line).filter(({ name }) => lastWord(name) === word);
      const isOwn = () => targets().some((one) => !files.get(one.path)?.source);
      const isGetter = () => targets().some(({ name }) => schema.called('message', ownerName(name) ?? '').length > 0);
      if (!hints) {
        const names = [
          ...schema.called('message', word),
          ...(word === serviceIn(word) ? [] : schema.called('service', serviceIn(word))),
        ];
        const isDefined = () => !foreign && repository.symbolsIn(path).some(({ name }) => lastWord(name) === word);
        return { names: names.length === 0 || isOwn() || isDefined() ? [] : names, sure: !foreign || isCompound(word) };
      }
      if (prefixOf(key) === 'proto') {
        const values = schema.called('value', folded(word)).filter(({ owner }) => hints.includes(owner));
        return values.length > 0 && word === word.toUpperCase()
          ? { names: values, sure: true }
          : findField(use, foreign);
      }
      const rpcs =
        [word, word.replace(/Async$/, '')]
          .map((one) => schema.called('rpc', folded(one)))
          .find((some) => some.length > 0) ?? [];
      const named = rpcs.filter(({ owner }) => hints.includes(owner));
      // The client may be made in another file.
      const names =
        named.length > 0 || foreign || !/stub|client/i.test(hints[0] ?? '')
          ? named
          : rpcs.filter(({ owner }) => servicesOf(repository.projectOf(path)).has(owner));
      const isWrapper =
        names.length > 0 && (isOwn() || isGetter() || (/\.(go|cs|py)$/.test(path) && !/^[A-Z]/.test(word)));
      return { names: isWrapper ? [] : names, sure: names.length === 1 };
    }

    /** A service's own copy binds only that service, and for an rpc its clients. A copy in no service binds all. */
    function copiesFor({ key, copies }: Name, path: string): readonly Provision[] {
      const binding = new Set(
        ['', path, ...(handlersByKey.get(key) ?? []).map((one) => one.path)].map((one) => repository.projectOf(one)),
      );
      const found = copies.filter((copy) => binding.has(repository.projectOf(copy.path)));
      return found.length > 0 ? found : copies;
    }

    const match: Matcher = (use, foreign) => {
      const { names, sure } = meaningOf(use, foreign);
      if (prefixOf(use.key) === 'handler')
        return { found: names.flatMap(({ key }) => handlersByKey.get(key) ?? []), sure };
      const found = names.map((name) => (foreign ? name.copies : copiesFor(name, use.path)));
      // Two packages may each have a message of this name.
      const isOne = new Set(names.map(({ name }) => name)).size === names.length;
      return { found: isOne || foreign ? found.flat() : nearest(found.flat(), use.path, repository), sure };
    };
    const uses = [
      ...[...files].flatMap(([path, facts]) => wordUses(path, facts)),
      ...served.map(({ rpc, place }): ContractUse => ({ ...place, key: rpc.key, relation: 'names' })),
      ...(schema.all.length > 0
        ? [...generatedUses(schema, files, repository), ...distantUses(schema, files, repository)]
        : []),
    ];
    return { provisions: [...schema.all.flatMap(({ copies }) => copies), ...handlers], uses, match };
  },
};
