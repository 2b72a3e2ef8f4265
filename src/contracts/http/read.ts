import { testRoleOf } from '../../languages/paths.ts';
import type { SourceFile, TopicReader } from '../../languages/topic-reader.ts';
import { codeOf } from '../code/code.ts';
import { withoutEmpty } from '../contract.ts';
import { PATH_SIGN, readClients } from './clients.ts';
import { readDocument } from './documents.ts';
import { HTTP, type HttpFacts } from './facts.ts';
import { aspNet, nest, spring, symfony } from './frameworks/controllers.ts';
import { django } from './frameworks/django.ts';
import { express } from './frameworks/express.ts';
import { fastapiAndFlask } from './frameworks/fastapi-flask.ts';
import { goRouters, minimalApis } from './frameworks/groups.ts';
import { laravel } from './frameworks/laravel.ts';
import { next } from './frameworks/next.ts';
import { rails } from './frameworks/rails.ts';
import { Routing } from './routing.ts';

const FRAMEWORKS = [
  django,
  fastapiAndFlask,
  express,
  nest,
  next,
  spring,
  goRouters,
  aspNet,
  minimalApis,
  rails,
  laravel,
  symfony,
];

function readCode(file: SourceFile): HttpFacts {
  const { path, text, language = '' } = file;
  const frameworks = FRAMEWORKS.filter(
    ({ languages, paths, sign }) => languages.test(language) && (paths?.test(path) ?? true) && sign.test(text),
  );
  const code = (frameworks.length > 0 || PATH_SIGN.test(text)) && codeOf(file);
  if (!code) return {};
  const routing = new Routing(code);
  for (const framework of frameworks) framework.read(code, routing);
  const { routes, mounts, everywhere, declarations } = routing;
  const isTest = testRoleOf(path) !== undefined;
  const used = readClients(code, declarations, isTest);
  if (!isTest) return { ...used, routes, mounts, everywhere, routers: Object.fromEntries(routing.routers) };
  // A test that declares routes mostly requests those, and not the product's.
  const own = new Set(routes.map((route) => route.path));
  return routes.length === 0
    ? used
    : { paths: used.paths?.filter((use) => use.how === 'request' && !own.has(use.path)) };
}

export const httpReader: TopicReader<HttpFacts> = {
  topic: HTTP,
  read: (file) => withoutEmpty(file.syntax ? readCode(file) : readDocument(file)),
};
