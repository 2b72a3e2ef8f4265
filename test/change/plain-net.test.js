import assert from 'node:assert/strict';
import { it } from 'node:test';
import { withoutComments } from '../../src/languages/comments.ts';
import { answerBothWays } from './both-sides.js';

const placesOf = ({ breaks }) => breaks.map(({ file, line, misfit }) => `${misfit ? '!' : ''}${file}:${line}`).sort();

it('a renamed field is sought in files of any type, but not in comments, changelogs and migrations', async () => {
  const files = {
    'club/models.py': 'class Member:\n    shoe_size = 0\n    nickname = ""\n    rank = 0\n',
    'club/report.py':
      '"""Lists each shoe_size."""\n# shoe_size\nQUERY = "select shoe_size from member"\nshoe_size_max = 1\n',
    'club/card.xml': '<!-- shoe_size -->\n<b>{{ member.shoe_size }}</b>\n{{ member.nickname }} {{ member.rank }}\n',
    'club/migrations/0001_first.py': 'FIELDS = ["shoe_size"]\n',
    'web/card.ts': '// shoe_size\nexport const show = (member) => member.shoe_size;\n',
    'CHANGELOG.md': 'Added shoe_size.\n',
    'README.md': 'Everyone has a nickname.\n',
  };
  const { before } = await answerBothWays(files, {
    'club/models.py': 'class Member:\n    foot = 0\n    alias = ""\n    level = 0\n',
  });
  assert.deepEqual(placesOf(before), ['club/card.xml:2', 'club/card.xml:3', 'club/report.py:3', 'web/card.ts:2']);
  assert.ok(before.breaks.every(({ textual, confidence }) => textual && confidence === 'guessed'));
});

it('a name that is still defined is not sought, but its uses on unknown objects are told', async () => {
  const files = {
    'types.ts': 'export interface Reader {\n  card_no: string;\n}\nexport interface Loan {\n  card_no: string;\n}\n',
    'desk.ts': `import { useQuery } from 'queries';
import type { Loan, Reader } from './types';
export const a = (reader: Reader) => reader.card_no;
export const b = (loan: Loan) => loan.card_no;
export const c = () => useQuery('me').data?.card_no;
`,
    'form.html': '<input name="card_no">\n{{ me.card_no }}\n',
  };
  const { before } = await answerBothWays(files, { 'types.ts': ['Reader {\n  card_no', 'Reader {\n  card'] });
  assert.deepEqual(placesOf(before), ['!desk.ts:3', 'desk.ts:5', 'form.html:2']);
  assert.equal(before.breaks[1].why, 'may use Reader.card_no, which is now Reader.card');
});

it('a JVM package called example is no folder of examples', async () => {
  const model = 'src/main/java/com/example/demo/Guest.java';
  const files = {
    [model]: 'package com.example.demo;\nclass Guest {\n  String postcode;\n}\n',
    'examples/Host.java': 'class Host {\n  String landline;\n}\n',
    'schema.txt': 'postcode\nlandline\n',
  };
  const { before } = await answerBothWays(files, {
    [model]: ['postcode', 'zip'],
    'examples/Host.java': ['landline', 'tel'],
  });
  assert.deepEqual(placesOf(before), ['schema.txt:1']);
});

it('a field that another language mirrors is sought there, although a namesake stays', async () => {
  const files = {
    'api/models.py': 'class Base:\n    pen_name: str\nclass Author(Base): ...\nclass Draft:\n    pen_name: str\n',
    'web/types.ts': 'export type Author = {\n  pen_name: string;\n};\n',
  };
  const answerTo = async (edit) => placesOf((await answerBothWays(files, { 'api/models.py': edit })).before);
  assert.deepEqual(await answerTo(['Base:\n    pen_name', 'Base:\n    alias']), ['web/types.ts:2']);
  assert.deepEqual(await answerTo(['Draft:\n    pen_name', 'Draft:\n    alias']), []);
});

it('a route that is gone is told once a line, and not where a page has the same path', async () => {
  const files = {
    'api.py': `from fastapi import APIRouter, FastAPI
app = FastAPI()
router = APIRouter(prefix="/users")
@router.post("/enrol")
def enrol(): ...
app.include_router(router)
`,
    'web/send.ts': "export const send = () => fetch('/users/enrol', { method: 'POST' });\n",
    'web/page.ts': "export const Route = createFileRoute('/enrol')({});\n",
  };
  const { before } = await answerBothWays(files, { 'api.py': ['/enrol', '/join'] });
  assert.deepEqual(placesOf(before), ['!web/send.ts:1']);
});

it('a key is sought when its last definition goes, and not when a use of it goes', async () => {
  const files = {
    'hooks.py':
      '@hook(name="mail.bounced")\ndef bounced(): ...\n\n@hook(name="mail.opened")\ndef opened(): ...\n\nstyle("text-large")\n',
    'spare.py': '@hook(name="mail.opened")\ndef seen(): ...\n',
    'send.sh': 'notify mail.bounced\nnotify mail.opened\nnotify mail.bounced-twice\necho text-large\n',
    'site.ini': 'retry_limit = 3\nMAIL_HOST = a\n',
    'deploy.yml': 'MAIL_HOST: b\n',
    'run.sh': 'setting retry_limit # retry_limit\nsetting MAIL_HOST\n',
  };
  const { before } = await answerBothWays(files, {
    'hooks.py': files['hooks.py'].replaceAll('mail.', 'post.').replace('large', 'small'),
    'site.ini': 'retries = 3\n',
  });
  assert.deepEqual(placesOf(before), ['run.sh:1', 'send.sh:1']);
});

it('a deleted or moved file is a misfit for the code that loads it, and is listed where else it is named', async () => {
  const files = {
    'seeds/towns.csv': 'a\n',
    'other/towns.csv': 'b\n',
    'pages/terms.md': 'Terms.\n',
    'pages/pages.go': 'package pages\n\n//go:embed terms.md\nvar terms string\n',
    'load.py': 'open("seeds/towns.csv")\nopen("other/towns.csv")\nopen("seeds/towns.csv", "w")\n',
    'views/shop/cart.html': '<p>\n',
    'Shop.java': 'class Shop { String show() { return "shop/cart"; } }\n',
    Dockerfile: 'COPY seeds/towns.csv /data\n',
  };
  const { before } = await answerBothWays(files, {
    'seeds/towns.csv': null,
    'data/towns.csv': 'a\n',
    'pages/terms.md': null,
    'views/shop/cart.html': null,
  });
  assert.deepEqual(placesOf(before), ['!load.py:1', '!pages/pages.go:3', 'Dockerfile:1', 'Shop.java:1', 'load.py:3']);
});

it('comments are blanked by the habits of each type of file, and strings are kept', () => {
  const samples = [
    [
      'a.py',
      'def f():\n    """Doc\n    more."""\n    run("#", """sql""")  # note\n',
      'def f():\n\n\n    run("#", """sql""")  \n',
    ],
    ['a.py', 'run(\n    """sql"""\n)\n', 'run(\n    """sql"""\n)\n'],
    ['a.ts', "get('//a'); /* b\nc */ d; // e\n", "get('//a'); \n d; \n"],
    ['a.sql', "select '--' -- why\n", "select '--' \n"],
    ['.env', 'COLOUR=a#b # why\n', 'COLOUR=a#b \n'],
  ];
  for (const [path, text, expected] of samples) assert.equal(withoutComments(path, text), expected);
});
