import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { Problem } from '../../model/problem.ts';
import { VERSION } from '../../model/version.ts';
import { PROBLEM_TYPE } from './problems.ts';
import type { Server } from './request.ts';

export const DIFF_TYPES = ['text/x-diff', 'text/x-patch'];

const problem = (description: string) => ({ description, content: { [PROBLEM_TYPE]: { schema: Problem } } });

/** The error replies of a route, for its `response` schema. */
export const PROBLEMS = { '4xx': problem('The request was refused.'), '5xx': problem('The service could not answer.') };

/** A copy of a reply's schema that lets it gain fields: a client generated from the document must not refuse new ones. */
function opened<T>(schema: T): T {
  const isNoise = (key: string, value: unknown) =>
    (key === 'additionalProperties' && value === false) ||
    (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER);
  return JSON.parse(JSON.stringify(schema, (key, value: unknown) => (isNoise(key, value) ? undefined : value)));
}

/** States `Problem` once, in place of twice a route. */
function withSharedProblem<T extends { components?: object }>(document: T): T {
  const schemas = { Problem: opened(z.toJSONSchema(Problem)) };
  const reference = { schema: { $ref: '#/components/schemas/Problem' } };
  const whole = { ...document, components: { ...document.components, schemas } };
  return JSON.parse(JSON.stringify(whole, (key, value: unknown) => (key === PROBLEM_TYPE ? reference : value)));
}

const ImpactBody = z.object({
  paths: z.object({
    '/impact': z.object({
      post: z.object({ requestBody: z.object({ content: z.custom<Record<string, unknown>>() }) }),
    }),
  }),
});

export async function describeApi(server: Server): Promise<void> {
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Aftershock',
        version: VERSION,
        description: 'Before a change merges: what breaks, which tests must run, who should review.',
      },
      components: {
        securitySchemes: {
          key: { type: 'http', scheme: 'bearer', description: 'Needed when AFTERSHOCK_API_KEYS is set.' },
        },
      },
      security: [{ key: [] }, {}],
    },
    transform(route) {
      const { schema, url } = jsonSchemaTransform(route);
      return { url, schema: schema?.response ? { ...schema, response: opened(schema.response) } : schema };
    },
    transformObject(document) {
      if (!('openapiObject' in document)) return document.swaggerObject;
      // The zod provider knows of one body a route, and /impact also takes a raw diff.
      const { content } = ImpactBody.parse(document.openapiObject).paths['/impact'].post.requestBody;
      for (const type of DIFF_TYPES) content[type] = { schema: { type: 'string', description: 'A unified diff.' } };
      return withSharedProblem(document.openapiObject);
    },
  });
  server.get('/openapi.json', { schema: { hide: true } }, async () => server.swagger());
  await server.register(async (docs) => {
    await docs.register(swaggerUi, {
      routePrefix: '/docs',
      theme: { title: 'Aftershock API', css: [{ filename: 'plain.css', content: '.topbar { display: none }' }] },
      staticCSP: "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
    });
  });
}
