import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { indexed } from '../support/indexed.js';
import { answerBothWays, testsOf } from './both-sides.js';
import { pythonTest as test, selects } from './selects.js';

const view = (name, body = 'return 1') => `def ${name}(request: HttpRequest):\n    ${body}\n\n\n`;
const siteTest = (body) =>
  `from inn.base import Base\n\n\nclass Case(Base):\n    def test_it(self):\n        ${body}\n`;

const repository = await indexed({
  'inn/pyproject.toml': '',
  'inn/inn/__init__.py': '',
  'inn/inn/models.py': `from django.db import models


class Guest(models.Model):
    def owes_money(self):
        return 1

    def is_regular(self):
        return 1


class Room(models.Model):
    guest = models.ForeignKey(Guest, models.CASCADE)


def clear(room: Room):
    return room.guest.owes_money()
`,
  'inn/inn/views.py': `from django.http import HttpRequest\n\n\n${view('rooms')}${view('book', 'return request.user.is_regular()')}${view('leave')}`,
  'inn/inn/urls.py': `from django.urls import path
from inn import views

urlpatterns = [
    path("inn/rooms/", views.rooms),
    path("inn/book/", views.book),
    path("inn/leave/", views.leave),
]
`,
  'inn/inn/base.py':
    'from django.test import TestCase\n\n\nclass Base(TestCase):\n    def setUp(self):\n        self.rooms_url = "/inn/rooms/"\n',
  'inn/tests/test_rooms.py': siteTest('self.client.get(self.rooms_url)'),
  'inn/tests/test_book.py': siteTest('self.client.post("/inn/book/")'),
  'inn/tests/test_leave.py': siteTest('self.assertRedirects(self.client.post("/inn/leave/"), self.rooms_url)'),
  'inn/tests/test_clear.py': test('from inn.models import Room, clear', 'clear(Room())'),
  'inn/tests/test_guest.py': test('from inn.models import Guest', 'Guest().owes_money() and Guest().is_regular()'),

  'gate/pyproject.toml': '',
  'gate/gate/__init__.py': '',
  'gate/gate/app.py': `from fastapi import FastAPI
from fastapi.responses import RedirectResponse

app = FastAPI()


@app.get("/gate/old")
def old():
    return RedirectResponse("/gate/new")


@app.get("/gate/new")
def new():
    return 1
`,
  'gate/gate/hooks.py':
    'import pluggy\n\npm = pluggy.PluginManager("gate")\n\n\ndef swing():\n    return pm.hook.gate_opened()\n',
  'gate/bell/ring.py':
    'from pluggy import HookimplMarker\n\nhookimpl = HookimplMarker("gate")\n\n\n@hookimpl\ndef gate_opened():\n    return 1\n',
  'gate/tests/test_old.py': test('from gate.app import app', 'client.get("/gate/old")'),
  'gate/tests/test_new.py': test('from gate.app import app', 'client.get("/gate/new")'),
  'gate/tests/test_swing.py': test('from gate.hooks import swing', 'swing()'),
});

describe('a handler runs for', () => {
  selects(repository, {
    'a path that a base class keeps, and the assertion of a redirect': [
      'inn/inn/views.py#rooms',
      'test_leave.py',
      'test_rooms.py',
    ],
    'no request of another kept path': ['inn/inn/views.py#book', 'test_book.py'],
    'a redirect that the client follows': ['gate/gate/app.py#new', 'test_new.py', 'test_old.py'],
    'no request of the page that it redirects to': ['gate/gate/app.py#old', 'test_old.py'],
  });
});

describe("a framework's object leads on to the repository's own", () => {
  selects(repository, {
    'by a foreign key': ['Guest.owes_money', 'test_clear.py', 'test_guest.py'],
    "by a request's user": ['Guest.is_regular', 'test_book.py', 'test_guest.py'],
    'by a hook': ['gate/bell/ring.py#gate_opened', 'test_swing.py'],
  });
});

it("selects a model's users for its new hook, and not for a new method of its own", async () => {
  const model = 'from django.db import models\n\n\nclass Guest(models.Model):\n    pass\n';
  const files = {
    'guests.py': model,
    'test_guest.py': test('from guests import Guest', 'Guest()'),
    'test_other.py': test('', 'pass'),
  };
  const gaining = async (name) => {
    const changes = {
      'guests.py': `${model}\n    def ${name}(self):\n        return 1\n`,
      'test_other.py': ['pass', 'return'],
    };
    return testsOf((await answerBothWays(files, changes)).before);
  };
  assert.deepEqual(await gaining('save'), ['test_guest.py', 'test_other.py']);
  assert.deepEqual(await gaining('greet'), ['test_other.py']);
});
