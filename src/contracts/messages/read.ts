import type { TopicReader } from '../../languages/topic-reader.ts';
import { MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import type { Call } from '../code/calls.ts';
import { type Code, codeOf } from '../code/code.ts';
import { itemsOf, NAMES, pairIn } from '../code/nodes.ts';
import type { Mention } from '../mentions.ts';
import { messages } from './kind.ts';

interface Rule {
  /** `listens` provides the key, and `sends` uses it. */
  does: 'listens' | 'sends';
  prefix: 'task' | 'topic';
  /** The names of the calls or annotations. */
  calls: string;
  /** What the receiver must look like, where the name is an everyday one. */
  on?: RegExp;
  /** The key is the first of these options, or else the argument at `at`. */
  options?: string[];
  at?: number | 'none';
}

const BUS = /(bus|emitter|events?|dispatcher|socket|^io|hub|broker)$/i;
const BROKER = /producer|kafka|rabbit|jms|sqs|template|queue|client/i;
const WHERE = ['topic', 'topics', 'queue', 'queues', 'destination', 'channel', 'subject', 'routing_key', 'value'];

const RULES: Rule[] = [
  {
    does: 'listens',
    prefix: 'task',
    calls: 'task|shared_task|periodic_task|actor',
    options: ['name', 'actor_name'],
    at: 'none',
  },
  { does: 'sends', prefix: 'task', calls: 'send_task|signature|enqueue_job', options: ['name'] },
  {
    does: 'listens',
    prefix: 'topic',
    calls: '(?:Kafka|Rabbit|Jms|Sqs)Listener|(?:Event|Message)Pattern|OnEvent|SubscribeMessage|Processor',
  },
  {
    does: 'listens',
    prefix: 'topic',
    calls:
      '[sS]ubscribe|(?:Queue|Chan)Subscribe|SubscribeTopics|[cC]onsume|basic_consume|KafkaConsumer|ConsumePartition|Worker',
  },
  { does: 'listens', prefix: 'topic', calls: 'on|once|addListener', on: BUS },
  { does: 'sends', prefix: 'topic', calls: '[pP]ublish|produce|sendToQueue|basic_publish|Queue|InjectQueue' },
  { does: 'sends', prefix: 'topic', calls: 'convertAndSend|send|send_and_wait|emit', on: BROKER },
  { does: 'sends', prefix: 'topic', calls: 'emit|emitAsync', on: BUS },
];
const COMPILED = RULES.map((rule) => ({ ...rule, name: new RegExp(`^(?:${rule.calls})$`) }));
/** One of those calls, with a string or a constant near its start; or an entry of Celery's schedule. */
const SIGN = new RegExp(
  String.raw`\b(?:${RULES.map(({ calls }) => calls).join('|')})\([^()]{0,120}?(?:["'\x60]|[A-Z_]{4})|["']task["']:`,
);
/** Events that streams, sockets and processes have of their own. */
const BUILT_IN =
  /^(error|data|end|close|open|message|connect(ion)?|disconnect|ready|exit|finish|change|drain|timeout)$/;

function mentionsOf(code: Code, call: Call, { does, prefix, options = WHERE, at = 0 }: Rule): Mention[] {
  // Go passes a context first.
  const args = call.args.filter((node) => code.textOf(node) !== 'ctx');
  const given = call.option(...options) ?? (at === 'none' ? undefined : args[at]);
  return itemsOf(given).flatMap((node): Mention | [] => {
    const name = code.string(node);
    if (!name || !/^[a-z][\w.:/-]{2,100}$/i.test(name) || BUILT_IN.test(name) || /\.[cm]?[jt]s$/.test(name)) return [];
    const place = { key: `${prefix}:${name}`, ...code.spot(node) };
    if (does === 'sends') return { ...place, role: 'requests', optional: prefix === 'topic' };
    const named = args.slice(1).findLast(({ type }) => NAMES.has(type)) ?? call.option('on_message_callback');
    const handlers = [place.symbol, ...(named && !call.isAnnotation ? [code.textOf(named)] : [])].filter(
      (symbol) => symbol !== MODULE,
    );
    return { ...place, role: 'provides', handlers: handlers.map((symbol) => symbolId(code.file.path, symbol)) };
  });
}

const scheduled = (code: Code): Mention[] =>
  code.strings.flatMap((node): Mention | [] => {
    const [key, value] = (node.parent && pairIn(node.parent)) ?? [];
    const name = key === node && code.string(key) === 'task' ? code.string(value) : undefined;
    return name && /^[\w.:-]+$/.test(name) ? { role: 'requests', key: `task:${name}`, ...code.spot(node) } : [];
  });

export const messageReader: TopicReader<Mention[]> = {
  topic: messages.topic,
  read(file) {
    const code = file.syntax && SIGN.test(file.text) && codeOf(file);
    if (!code) return undefined;
    const called = COMPILED.flatMap((rule) =>
      code.calls(rule.name).flatMap((call) => (rule.on?.test(call.on) === false ? [] : mentionsOf(code, call, rule))),
    );
    return code.language === 'python' ? [...called, ...scheduled(code)] : called;
  },
};
