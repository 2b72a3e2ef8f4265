// The checks that the Messages API makes on a request, for the parts of it that the agent uses.
const FIELDS = ['model', 'max_tokens', 'messages', 'system', 'tools', 'tool_choice', 'stream', 'cache_control'];

export const signatureOf = (thinking) => Buffer.from(thinking).toString('base64');
export const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const idsOf = (message, type, key) =>
  message ? blocksOf(message).flatMap((b) => (b.type === type ? b[key] : [])) : [];

function* toolFaults(tools = []) {
  if (new Set(tools.map(({ name }) => name)).size < tools.length) yield 'tools: names must be unique';
  for (const { name, input_schema: schema } of tools) {
    if (!/^[\w-]{1,128}$/.test(name)) yield `tools: bad name ${name}`;
    if (schema?.type !== 'object') yield `tools.${name}.input_schema.type: must be "object"`;
    if (schema?.anyOf || schema?.oneOf || schema?.allOf) yield `tools.${name}.input_schema: no union at the top level`;
  }
}

function* messageFaults(message, at, messages) {
  const blocks = blocksOf(message);
  if (blocks.length === 0) yield `messages.${at}: content must not be empty`;
  for (const block of blocks) {
    if (block.type === 'text' && !block.text.trim()) yield `messages.${at}: text blocks must not be blank`;
    if (block.type === 'thinking' && block.signature !== signatureOf(block.thinking))
      yield 'invalid thinking signature';
    if (block.type === 'tool_result' && block.is_error && !block.content) yield 'an error result needs content';
  }
  const results = idsOf(message, 'tool_result', 'tool_use_id');
  const asked = idsOf(messages[at - 1], 'tool_use', 'id');
  if (asked.some((id) => !results.includes(id))) yield `messages.${at}: tool_use ids without tool_result blocks`;
  if (results.some((id) => !asked.includes(id))) yield `messages.${at}: unexpected tool_use_id`;
  if (blocks.slice(0, results.length).some(({ type }) => type !== 'tool_result')) yield 'tool results must come first';
}

/** Why the API would answer 400, if it would. */
export function* faultsOf(body) {
  for (const field of Object.keys(body)) if (!FIELDS.includes(field)) yield `${field}: not supported`;
  if (!Number.isInteger(body.max_tokens) || body.max_tokens < 1) yield 'max_tokens: required';
  if (['any', 'tool'].includes(body.tool_choice?.type)) yield 'tool_choice: this model cannot be forced to use a tool';
  if (body.messages?.[0]?.role !== 'user') yield 'messages: the first must be from the user';
  if (body.messages?.at(-1)?.role !== 'user') yield 'messages: this model does not support a prefill';
  const json = JSON.stringify(body);
  if (json.split('"cache_control":').length > 5) yield 'at most 4 blocks may have cache_control';
  if (/(?<!\\)\\ud[89a-f]/.test(json)) yield 'the body is not valid JSON: a lone surrogate';
  if (json.includes('"type":"tool_use"') && !body.tools?.length) yield 'tools: required with tool_use blocks';
  yield* toolFaults(body.tools);
  for (const [at, message] of (body.messages ?? []).entries()) yield* messageFaults(message, at, body.messages);
}
