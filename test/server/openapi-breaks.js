const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];

const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);

function alternativesOf(schema) {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

/** A request may only get wider, and a reply only narrower. Both may gain fields, and enumerations may gain values. */
function* schemaBreaks(before, after, side, at) {
  const [olds, news] = [alternativesOf(before), alternativesOf(after)];
  if (olds.length > 1 || news.length > 1) {
    const fits = (old, now) => schemaBreaks(old, now, side, at).next().done;
    const kept =
      side === 'request'
        ? olds.every((old) => news.some((now) => fits(old, now)))
        : news.every((now) => olds.some((old) => fits(old, now)));
    if (!kept) yield `${at}: its alternatives changed`;
    return;
  }

  const [narrow, wide] = side === 'request' ? [before, after] : [after, before];
  if (wide.type && wide.type !== narrow.type && !(wide.type === 'number' && narrow.type === 'integer')) {
    yield `${at}: was ${before.type}, is ${after.type}`;
  }
  for (const name of wide.required ?? []) {
    if (!narrow.required?.includes(name))
      yield `${at}.${name}: is ${side === 'request' ? 'now required' : 'no longer always there'}`;
  }
  for (const value of (valuesOf(after) && valuesOf(before)) ?? []) {
    if (!valuesOf(after).includes(value)) yield `${at}: lost the value ${value}`;
  }
  if (side === 'request') {
    if (valuesOf(after) && !valuesOf(before)) yield `${at}: now takes only listed values`;
    if (after.pattern && after.pattern !== before.pattern) yield `${at}: has a new pattern`;
    if ('default' in before && JSON.stringify(before.default) !== JSON.stringify(after.default))
      yield `${at}: has another default`;
    for (const bound of UPPER_BOUNDS)
      if (after[bound] < (before[bound] ?? Infinity)) yield `${at}: has a lower ${bound}`;
    for (const bound of LOWER_BOUNDS)
      if (after[bound] > (before[bound] ?? -Infinity)) yield `${at}: has a higher ${bound}`;
  }
  for (const [name, property] of Object.entries(before.properties ?? {})) {
    if (after.properties?.[name]) yield* schemaBreaks(property, after.properties[name], side, `${at}.${name}`);
    else yield `${at}.${name}: is gone`;
  }
  for (const part of ['items', 'additionalProperties']) {
    if (typeof before[part] === 'object') yield* schemaBreaks(before[part], after[part] ?? {}, side, `${at}[]`);
  }
}

function* contentBreaks(before, after, side, at) {
  for (const [type, { schema }] of Object.entries(before?.content ?? {})) {
    if (after?.content?.[type]) yield* schemaBreaks(schema, after.content[type].schema, side, at);
    else yield `${at}: ${type} is gone`;
  }
}

const parametersOf = ({ parameters = [] }) => ({
  properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
});

const pathsOf = ({ paths, components }) =>
  JSON.parse(JSON.stringify(paths), (_key, value) =>
    value?.$ref ? components.schemas[value.$ref.split('/').at(-1)] : value,
  );

/** Each way in which a client written for the `released` OpenAPI document could fail against the `current` one. */
export function* breaksBetween(released, current) {
  const currentPaths = pathsOf(current);
  for (const [path, operations] of Object.entries(pathsOf(released))) {
    for (const [method, before] of Object.entries(operations)) {
      const at = `${method.toUpperCase()} ${path}`;
      const after = currentPaths[path]?.[method];
      if (after?.operationId !== before.operationId) {
        yield `${at}: is gone or renamed`;
        continue;
      }
      yield* schemaBreaks(parametersOf(before), parametersOf(after), 'request', `${at} parameters`);
      yield* contentBreaks(before.requestBody, after.requestBody, 'request', `${at} body`);
      for (const [status, reply] of Object.entries(before.responses)) {
        if (after.responses[status]) yield* contentBreaks(reply, after.responses[status], 'reply', `${at} ${status}`);
        else yield `${at} ${status}: is gone`;
      }
    }
  }
}
