import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { indexed } from '../support/indexed.js';
import { answerBothWays } from './both-sides.js';
import { namesOf, pythonTest as test, selects } from './selects.js';

const fn = (name) => `def ${name}():\n    return 1\n\n\n`;
const java = (head, body = '') => `package zoo;\n\nimport org.springframework.context.*;\n\n${head} {\n${body}}\n`;
const bean = (annotations, name) => ({
  [`zoo/src/main/java/zoo/${name}.java`]: java(`${annotations}\nclass ${name}`, `  ${name}() {\n    start();\n  }\n`),
});
const javaTest = (annotations, name) => ({
  [`zoo/src/test/java/zoo/${name}.java`]: java(`${annotations}\nclass ${name}`, '  @Test\n  void starts() {}\n'),
});
const SPRING = {
  'zoo/pom.xml': '<project/>\n',
  'zoo/src/main/resources/banner.txt': 'Zoo\n',
  'zoo/k8s/zoo.yaml': 'kind: Service\n',
  ...bean('@Service', 'Feeder'),
  ...bean('@Controller', 'Gate'),
  ...bean('@Controller', 'Kiosk'),
  ...bean('@ControllerAdvice', 'Apology'),
  ...bean('@Entity', 'Animal'),
  ...bean('@Service\n@Profile("night")', 'Owl'),
  ...javaTest('@SpringBootTest\n@ActiveProfiles("day")', 'DayTest'),
  ...javaTest('@SpringBootTest\n@ActiveProfiles("night")', 'NightTest'),
  ...javaTest('@WebMvcTest(Gate.class)', 'GateTest'),
  ...javaTest('@WebMvcTest', 'WebTest'),
  ...javaTest('@DataJpaTest', 'DataTest'),
  ...javaTest('', 'PlainTest'),
};
const djangoTest = (body) =>
  `from django.test import TestCase\n\n\nclass It(TestCase):\n    def test_it(self):\n        ${body}\n`;

const repository = await indexed({
  ...SPRING,
  'club/setup.py': '',
  'club/club/__init__.py': '',
  'club/club/settings.py': 'INSTALLED_APPS = ["club"]\n',
  'club/club/sums.py': ['dues', 'rank', 'shout', 'purge', 'seed', 'audit'].map(fn).join(''),
  'club/club/models.py': `from django.db import models
from club import sums


class Member(models.Model):
    def save(self):
        sums.audit()

    def owed(self):
        return sums.dues()

    def level(self):
        return sums.rank()
`,
  'club/club/admin.py':
    'from django.contrib import admin\nfrom club.models import Member\n\n\n@admin.register(Member)\nclass MemberAdmin(admin.ModelAdmin):\n    list_display = ["level"]\n',
  'club/club/templatetags/extras.py':
    'from django import template\nfrom club.sums import shout\n\nregister = template.Library()\n\n\n@register.filter(name="loud")\ndef make_loud(text):\n    return shout()\n',
  'club/club/templates/card.html': '{% load extras %}{{ name|loud }}\n',
  'club/club/management/commands/purge.py':
    'from django.core.management import BaseCommand\nfrom club.sums import purge\n\n\nclass Command(BaseCommand):\n    def handle(self):\n        purge()\n',
  'club/club/migrations/0001_seed.py':
    'from django.db import migrations\nfrom club.sums import seed\n\n\nclass Migration(migrations.Migration):\n    operations = [migrations.RunPython(seed)]\n',
  'club/tests/test_admin.py': djangoTest('self.client.get("/admin/club/member/")'),
  'club/tests/test_card.py': djangoTest('render_to_string("card.html")'),
  'club/tests/test_purge.py': djangoTest('call_command("purge")'),
  'club/tests/test_owed.py': `from club.models import Member\n${djangoTest('Member().owed()')}`,
  'club/tests/test_join.py': `from club.models import Member\n${djangoTest('Member.objects.create()')}`,

  'desk/pyproject.toml': '',
  'desk/desk/__init__.py': '',
  'desk/desk/needs.py': `from typing import Annotated\nfrom fastapi import Depends\n\n\n${fn('clerk')}Clerk = Annotated[int, Depends(clerk)]\n`,
  'desk/desk/forms.py':
    'from pydantic import BaseModel, field_validator\n\n\nclass Slip(BaseModel):\n    @field_validator("sum")\n    def check(cls, value):\n        return value\n',
  'desk/desk/app.py': `from fastapi import FastAPI
from desk.forms import Slip
from desk.needs import Clerk

app = FastAPI()


@app.post("/slips")
def pay(slip: Slip, clerk: Clerk):
    return 1
`,
  'desk/tests/test_pay.py': test('from desk.app import app', 'TestClient(app).post("/slips")'),
  'desk/tests/test_other.py': test('import desk.needs', 'pass'),

  'blog/pyproject.toml': '',
  'blog/blog/__init__.py': `from flask import Flask\n\n\n${fn('configure')}def create_app():\n    configure()\n    return Flask("blog")\n`,
  'blog/tests/conftest.py':
    'import pytest\nfrom blog import create_app\n\n\n@pytest.fixture\ndef app():\n    return create_app()\n',
  'blog/tests/test_page.py': test('', 'client.get("/")', 'client'),
  'blog/tests/test_plain.py': test('', 'pass'),

  'nest/package.json': '{}\n',
  'nest/src/order.ts': 'export class Order {\n  @IsInt()\n  count = 1;\n}\n',
  'nest/src/stock.ts':
    "import { Injectable } from '@nestjs/common';\n\n@Injectable()\nexport class Stock {\n  onModuleInit() {}\n}\n",
  'nest/src/orders.ts': `import { Body, Controller, Post } from '@nestjs/common';
import { Order } from './order';

@Controller('orders')
export class Orders {
  @Post()
  place(@Body() order: Order) {}
}
`,
  'nest/src/app.ts': `import { Module } from '@nestjs/common';
import { Orders } from './orders';
import { Stock } from './stock';

@Module({ controllers: [Orders], providers: [Stock] })
export class AppModule {}
`,
  'nest/test/app.e2e-spec.ts':
    "import { AppModule } from '../src/app';\n\nit('starts', () => Test.createTestingModule({ imports: [AppModule] }));\n",
  'nest/test/plain.spec.ts': "it('adds', () => {});\n",

  'net/Api/Api.csproj': '<Project/>\n',
  'net/Api/Program.cs':
    'var builder = WebApplication.CreateBuilder(args);\nbuilder.Services.AddScoped<IClock, Clock>();\nbuilder.Build().UseMiddleware<Timing>();\n',
  'net/Api/Parts.cs': `public interface IClock {}
public class Clock : IClock {
  public Clock() {}
}
public class Timing {
  public void InvokeAsync() {}
}
public class HomeController : ControllerBase {
  public int Index() => 1;
}
`,
  'net/Api.Tests/Api.Tests.csproj': '<Project/>\n',
  'net/Api.Tests/HostTests.cs':
    'public class HostTests : IClassFixture<WebApplicationFactory<Program>> {\n  [Fact]\n  public void Starts() {}\n}\n',
  'net/Api.Tests/PlainTests.cs': 'public class PlainTests {\n  [Fact]\n  public void Adds() {}\n}\n',
});

describe('Spring makes', () => {
  const WHOLE = ['DayTest.java', 'NightTest.java'];
  const withWhole = (symbol, ...more) => [symbol, ...[...WHOLE, ...more].sort()];
  selects(repository, {
    'a service for the whole application only': withWhole('Feeder.Feeder'),
    'a controller also for the slices that take it': withWhole('Gate.Gate', 'GateTest.java', 'WebTest.java'),
    'a controller not for the slice of another': withWhole('Kiosk.Kiosk', 'WebTest.java'),
    'an advice for every web slice': withWhole('Apology.Apology', 'GateTest.java', 'WebTest.java'),
    'an entity for the data slice': withWhole('Animal.Animal', 'DataTest.java'),
    'a bean of one profile for the tests of that profile': ['Owl.Owl', 'NightTest.java'],
  });

  selects(repository, {
    'its resources for every test that starts it': withWhole(
      'zoo/src/main/resources/banner.txt',
      'DataTest.java',
      'GateTest.java',
      'WebTest.java',
    ),
    'nothing of a deployment': ['zoo/k8s/zoo.yaml'],
  });

  it('a new bean, whether or not the index has it', async () => {
    const { before, after } = await answerBothWays(SPRING, bean('@Service("feeder")', 'Keeper'));
    assert.deepEqual([before, after].map(namesOf), [WHOLE, WHOLE]);
  });
});

describe('Django runs', () => {
  selects(repository, {
    "a model's own method only where it is called": ['dues', 'test_owed.py'],
    "a model's hook wherever one is made": ['audit', 'test_admin.py', 'test_join.py', 'test_owed.py'],
    'a method that the admin lists by name': ['rank', 'test_admin.py'],
    'a filter for the templates that use it': ['shout', 'test_card.py'],
    'a command for the tests that call commands': ['club/club/sums.py#purge', 'test_purge.py'],
    'a migration for every test': [
      'seed',
      'test_admin.py',
      'test_card.py',
      'test_join.py',
      'test_owed.py',
      'test_purge.py',
    ],
  });
});

describe('other frameworks run', () => {
  selects(repository, {
    'a FastAPI dependency behind an alias': ['desk/desk/needs.py#clerk', 'test_pay.py'],
    "the validator of a FastAPI handler's model": ['Slip.check', 'test_pay.py'],
    "a Flask application for pytest-flask's client": ['configure', 'test_page.py'],
    "a NestJS provider's hook": ['Stock.onModuleInit', 'app.e2e-spec.ts'],
    'the class of a NestJS request body': ['Order.count', 'app.e2e-spec.ts'],
    'an ASP.NET service': ['Clock.Clock', 'HostTests.cs'],
    'an ASP.NET middleware': ['Timing.InvokeAsync', 'HostTests.cs'],
    'an ASP.NET action': ['HomeController.Index', 'HostTests.cs'],
  });
});
