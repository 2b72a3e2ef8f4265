import type { McpServer, StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { MODEL_RESULT_CHARACTERS } from '../../tools/tool.ts';
import { handleCall, type Session } from './session.ts';

const published = new WeakMap<z.ZodObject, StandardSchemaWithJSON>();

/** Every model reads these schemas, and the bounds of a JavaScript integer tell it nothing. */
function dropIntegerBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

/**
 * A schema that the SDK shows but does not enforce: the registry validates, so that every kind of client reads the same
 * errors. Its input form leaves a result's objects open, as `cut` and later fields need.
 */
function publish(schema: z.ZodObject): StandardSchemaWithJSON {
  let standard = published.get(schema);
  if (!standard) {
    const json = { ...z.toJSONSchema(schema, { io: 'input', override: dropIntegerBounds }), $schema: undefined };
    const jsonSchema = { input: () => json, output: () => json };
    standard = { '~standard': { version: 1, vendor: 'aftershock', validate: (value) => ({ value }), jsonSchema } };
    published.set(schema, standard);
  }
  return standard;
}

export function addTools(server: McpServer, session: Session): void {
  const { registry } = session.app;
  for (const { name, description, effect, input, output } of registry.tools) {
    if (effect !== 'reads' && !session.caller.write) continue;
    const annotations = {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'destroys',
      idempotentHint: true,
      // Indexing may clone a URL.
      openWorldHint: effect === 'writes',
    };
    server.registerTool(
      name,
      { description, inputSchema: publish(input), outputSchema: publish(output), annotations },
      (given, context) =>
        handleCall(session, context, name, async (invocation) => {
          const result = await registry.invoke(name, given, { ...invocation, maxCharacters: MODEL_RESULT_CHARACTERS });
          return {
            content: [{ type: 'text' as const, text: JSON.stringify(result.output) }],
            structuredContent: result.output,
          };
        }),
    );
  }
}
