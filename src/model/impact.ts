import { z } from 'zod';
import { CHANGE_KINDS } from './change-kinds.ts';
import { CONFIDENCES } from './graph.ts';

export const DEFAULT_FILE_BUDGET = 8;
export const RISK_LEVELS = ['low', 'elevated', 'high'] as const;

const name = z.string().min(1).max(4096);
const reasons = z.array(z.string());

export const Supposition = z.strictObject({
  target: name.describe('A symbol, or for delete and rename also a file or a folder.'),
  edit: z.enum(['delete', 'rename', 'add_parameter', 'make_async']),
  to: name.optional().describe('The new name, or that of the new required parameter.'),
});

/** A change, and what helps to judge it. The parts of a change add up. */
export const ChangeRequest = z.strictObject({
  files: z.array(name).max(20_000).optional().describe('Paths of the changed files.'),
  symbols: z.array(name).max(5000).optional().describe('Changed symbols: path#name, Type.member, a name or path:line.'),
  diff: z.string().optional().describe('A unified diff.'),
  base: name.optional().describe('The change runs from the merge base of this ref and head.'),
  head: name.optional().describe('The end of the change. Default: the working tree.'),
  suppose: z
    .array(Supposition)
    .max(100)
    .optional()
    .describe('Edits that are only imagined, judged as if they were made.'),
  title: z.string().max(4096).optional().describe('The commit or pull request title, used in ranking.'),
  author: z.string().max(512).optional().describe('Email or name of the author, who is never suggested as reviewer.'),
  fileBudget: z.int().min(1).max(100).optional().describe(`Most files to list. Default ${DEFAULT_FILE_BUDGET}.`),
});

export const ImpactRequest = ChangeRequest.extend({
  repo: name.optional().describe('The repository. May be left out when only one is served.'),
  question: z.string().min(1).max(20_000).optional().describe('A question in words.'),
  mode: z.enum(['graph', 'agent']).optional().describe('Default: agent when a key is set.'),
  thread: z.string().min(1).max(128).optional().describe('Continues a conversation.'),
});

export const WarningShape = z.object({ code: z.string(), message: z.string() });

export const Changed = z.object({
  path: z.string(),
  symbol: z.string(),
  kind: z.enum(CHANGE_KINDS),
  to: z.string().optional().describe('The new id of a renamed or moved symbol.'),
});

export const Break = z.object({
  file: z.string(),
  symbol: z.string(),
  line: z.int(),
  uses: z.string(),
  why: z.string(),
  confidence: z.enum(CONFIDENCES),
  misfit: z.boolean().describe('The use no longer fits: its target is gone, or takes other arguments.'),
  routine: z.boolean().optional().describe("No news: a field's own accessor, or a test that calls a changed body."),
  contract: z.string().optional().describe('The key that it depends on, such as "env:SMTP_HOST".'),
  textual: z.boolean().optional().describe('Found by a search for a name or literal that the change takes away.'),
});

// A field with a default is missing from the answers in older threads.
export const RankedFile = z.object({ path: z.string(), probability: z.number(), reasons });
export const SelectedTest = z.object({
  path: z.string(),
  names: z.array(z.string()),
  reasons,
  evidence: z
    .enum(['recorded', 'graph', 'fallback', 'rule'])
    .default('graph')
    .describe('A recorded run, a path in the graph, a precaution where the graph cannot see, or aftershock.json.'),
  via: z.array(z.string()).optional().describe('The last symbols on its likeliest path, ending at the change.'),
  probability: z.number().optional().describe('The chance that this file fails if the change is faulty.'),
  seconds: z.number().optional().describe('How long it took when it was last recorded.'),
});
export const RecordingUsed = z.object({
  recordedAt: z.string().describe('The oldest run that the recording still draws on.'),
  commit: z.string().nullable(),
  commitsAgo: z.int().nullable().describe('Null if that commit is not in the indexed history.'),
  testFiles: z.int().describe('How many test files it covers.'),
  changedSince: z.int().describe('How many source files have changed since its newest run.'),
  leftOut: z.array(z.string()).describe('The test files that the graph alone would have added.'),
});
export const TestCommand = z.object({
  runner: z.string(),
  folder: z.string().describe('Where to run it, from the root of the repository, which is ".".'),
  argv: z.array(z.string()),
  tests: z.int().describe('How many of the selected test files it is for.'),
  whole: z.string().optional().describe('Why it runs the whole suite, if it does.'),
});
export const Unseen = z.object({ path: z.string(), symbol: z.string(), why: z.string() });
export const Reviewer = z.object({ name: z.string(), email: z.string().optional(), reasons });
const RiskSignal = z.object({
  kind: z.enum([
    'misfit',
    'downstream',
    'leftover',
    'interface',
    'unseen',
    'guard',
    'sensitive',
    'dependency',
    'central',
    'untested',
    'companion',
    'history',
  ]),
  reason: z.string(),
});
export const Risk = z.object({
  level: z.enum(RISK_LEVELS),
  reasons,
  signals: z.array(RiskSignal).optional().describe('The reasons again, each with its kind.'),
  probability: z.number().optional().describe('For a diff: the chance that it is reverted or needs a fix later.'),
});

export const Bump = z.object({
  ecosystem: z.string(),
  package: z.string(),
  from: z.string().nullable().describe('Null if the package is added.'),
  to: z.string().nullable().describe('Null if the package is removed.'),
  major: z.boolean(),
  file: z.string().describe('The manifest or lockfile that says so.'),
  via: z.array(z.string()).describe('The declared packages that depend on it.'),
  importers: z.array(z.string()).describe('The files that import it, or a package that depends on it.'),
  affects: z
    .enum(['importers', 'project', 'nothing'])
    .describe('project: tests may run it with no import, as a runner or a plug-in. nothing: no test can run it.'),
});

export const Downstream = z.object({
  repo: z.string(),
  commit: z.string().nullable(),
  breaks: z.array(Break).describe('Places in that repository. Each `uses` something of the changed one.'),
  tests: z.array(SelectedTest),
  reviewers: z.array(Reviewer),
});

/** What the graph and history say about a change, with no model involved. */
export const GraphAnswer = z.object({
  repo: z.string(),
  commit: z.string().nullable(),
  answer: z.string().describe('A summary in Markdown.'),
  changed: z.array(Changed),
  breaks: z.array(Break),
  reached: z.object({ production: z.int(), tests: z.int(), files: z.int() }),
  files: z.array(RankedFile),
  companions: z.array(RankedFile),
  tests: z.array(SelectedTest),
  recording: RecordingUsed.optional().describe('Present when a recording helped to choose the tests.'),
  commands: z.array(TestCommand).default([]).describe('Ready commands that run `tests`, by runner and folder.'),
  runAll: z.boolean(),
  untested: z.array(z.string()),
  unseen: z.array(Unseen).default([]).describe('Parts of the change that could not be followed.'),
  dependencies: z.array(Bump).default([]).describe('The packages whose version changes, major bumps first.'),
  downstream: z.array(Downstream).default([]).describe('The other repositories that the change reaches.'),
  reviewers: z.array(Reviewer),
  risk: Risk,
  editJudged: z
    .boolean()
    .optional()
    .describe('False if only files or symbols were named. `risk` is then no verdict on an edit.'),
  warnings: z.array(WarningShape),
});

const Subject = z.object({
  label: z.string().describe('In Markdown.'),
  targets: z.array(z.string()).describe('The files and symbols of which an edit can be supposed.'),
});
const Choice = z.object({ name: z.string(), question: z.string().describe('What to ask, to pick it.') });

export const ImpactAnswer = GraphAnswer.extend({
  mode: z.enum(['graph', 'agent']).describe('What really ran.'),
  explanation: z
    .string()
    .optional()
    .describe('The reply in words, with which `answer` begins. Absent when there was no question and no model.'),
  subject: Subject.optional().describe('What the thread is about, after this answer.'),
  choices: z.array(Choice).optional().describe('Given when the answer asks back which code is meant.'),
  unrecognized: z.array(z.string()),
  usage: z.object({ turns: z.int(), inputTokens: z.int(), outputTokens: z.int(), latencyMs: z.number() }),
  traceId: z.string(),
  thread: z.string(),
});

export type Supposition = z.infer<typeof Supposition>;
export type ChangeRequest = z.infer<typeof ChangeRequest>;
export type ImpactRequest = z.infer<typeof ImpactRequest>;
export type Subject = z.infer<typeof Subject>;
export type Choice = z.infer<typeof Choice>;
export type Changed = z.infer<typeof Changed>;
export type ChangeKind = Changed['kind'];
export type Break = z.infer<typeof Break>;
export type RankedFile = z.infer<typeof RankedFile>;
export type SelectedTest = z.infer<typeof SelectedTest>;
export type RecordingUsed = z.infer<typeof RecordingUsed>;
export type TestCommand = z.infer<typeof TestCommand>;
export type Unseen = z.infer<typeof Unseen>;
export type Reviewer = z.infer<typeof Reviewer>;
export type Bump = z.infer<typeof Bump>;
export type Downstream = z.infer<typeof Downstream>;
export type RiskSignal = z.infer<typeof RiskSignal>;
export type Risk = z.infer<typeof Risk>;
export type GraphAnswer = z.infer<typeof GraphAnswer>;
export type ImpactAnswer = z.infer<typeof ImpactAnswer>;

/** What happens before the result. One stream serves SSE, the terminal and the web page. */
export type ImpactEvent =
  | { event: 'draft'; data: ImpactAnswer }
  | { event: 'tool_call'; data: { id: string; name: string; input: unknown } }
  | { event: 'tool_result'; data: { id: string; summary: string; isError: boolean } }
  | { event: 'text'; data: { delta: string } };
