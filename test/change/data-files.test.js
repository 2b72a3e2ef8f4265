import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays } from './both-sides.js';
import { namesOf, pythonTest as test, selects } from './selects.js';

const goTest = (name, call) => `package ${name}\n\nimport "testing"\n\nfunc TestIt(t *testing.T) {\n\t${call}\n}\n`;
const FILES = {
  'post/pyproject.toml': '[project]\nname = "post"\n',
  'post/post/__init__.py': '',
  'post/post/mail.py': `class Parcel:
    def postage(self):
        return 1

    def size(self):
        return 1


def letter(kind):
    return render(f"mail/{kind}-body.html", parcel=Parcel())


def stamp():
    return Parcel().size() + Parcel().postage()
`,
  'post/templates/mail/late-body.html': '{% include "mail/footer.html" %}\n',
  'post/templates/mail/footer.html': '<p>Size aside, pay {{ parcel.postage }}</p>\n',
  'post/docs/usage.md': 'Post it.\n',
  'post/NOTES.md': 'None.\n',
  'post/seeds.csv': 'a\n',
  'post/tests/test_letter.py': test('from post.mail import letter', 'letter("late")'),
  'post/tests/test_stamp.py': test('from post.mail import stamp', 'stamp()'),
  'post/tests/test_docs.py': test('from pathlib import Path', 'assert list(Path("docs").iterdir())'),

  'map/go.mod': 'module example.com/map\n',
  'map/legend/legend.go':
    'package legend\n\nimport "embed"\n\n//go:embed keys\nvar keys embed.FS\n\nfunc Keys() embed.FS {\n\treturn keys\n}\n',
  'map/legend/keys/road.md': 'Red.\n',
  'map/legend/legend_test.go': goTest('legend', 'Keys()'),
  'map/scale/scale_test.go': goTest('scale', ''),
};
const repository = await indexed(FILES);

describe('a file that is not source selects the tests', () => {
  selects(repository, {
    'of the code that embeds its folder': ['map/legend/keys/road.md', 'legend_test.go'],
    'that list its folder': ['post/docs/usage.md', 'test_docs.py'],
    'of the function that computes its name': ['post/templates/mail/late-body.html', 'test_letter.py'],
    'of the template that includes it': ['post/templates/mail/footer.html', 'test_letter.py'],
    'of nothing, if it is a document that nothing reads': ['post/NOTES.md'],
  });

  it('of its own project, if nothing is seen to read it', async () => {
    const { answer } = await answerImpact(repository, { files: ['post/seeds.csv'] });
    assert.deepEqual(namesOf(answer), ['test_docs.py', 'test_letter.py', 'test_stamp.py']);
    assert.deepEqual([answer.runAll, answer.unseen.map(({ path }) => path)], [false, ['post/seeds.csv']]);
  });

  it('of a pattern that it is new to', async () => {
    const { before, after } = await answerBothWays(FILES, { 'post/templates/mail/lost-body.html': 'Sorry.\n' });
    assert.deepEqual([before, after].map(namesOf), [['test_letter.py'], ['test_letter.py']]);
  });
});

describe('a template runs', () => {
  selects(repository, {
    'the members that its code names': ['Parcel.postage', 'test_letter.py', 'test_stamp.py'],
    'not those in its text': ['Parcel.size', 'test_stamp.py'],
  });
});
