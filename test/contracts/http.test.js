import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerBothWays, breaksOf } from '../change/both-sides.js';
import { broken } from './broken.js';
import { contractsIn } from './links.js';

/** Each serves GET /NAME/pets/{}, through a prefix or a mount. */
const SERVERS = {
  'aspnet/Pets.cs':
    '[Route("aspnet/pets")] class PetsController : ControllerBase { [HttpGet("{id}")] public int Get(int id) => id; }',
  'chi/main.go':
    'package main\nimport "github.com/go-chi/chi/v5"\nfunc main() { r := chi.NewRouter(); r.Route("/chi", func(r chi.Router) { r.Get("/pets/{id}", pet) }) }\n',
  'express/app.js':
    "import express from 'express';\nconst app = express();\nconst pets = express.Router();\npets.get('/pets/:id', show);\napp.use('/express', pets);\n",
  'fastapi/main.py':
    'from fastapi import APIRouter, FastAPI\napp = FastAPI()\nrouter = APIRouter(prefix="/pets")\n@router.get("/{id}")\ndef pet(id): pass\napp.include_router(router, prefix="/fastapi")\n',
  'fastify/app.js':
    "import Fastify from 'fastify';\nconst app = Fastify();\napp.register(async (scope) => { scope.get('/pets/:id', show); }, { prefix: '/fastify' });\n",
  'flask/app.py':
    'from flask import Blueprint, Flask\napp = Flask(__name__)\npets = Blueprint("pets", __name__)\n@pets.get("/pets/<int:id>")\ndef pet(id): pass\napp.register_blueprint(pets, url_prefix="/flask")\n',
  'gin/main.go':
    'package main\nimport "github.com/gin-gonic/gin"\nfunc main() { r := gin.Default(); g := r.Group("/gin"); g.GET("/pets/:id", pet) }\n',
  'hono/app.ts':
    "import { Hono } from 'hono';\nconst app = new Hono();\nconst pets = new Hono();\npets.get('/pets/:id', show);\napp.route('/hono', pets);\n",
  'laravel/routes/web.php':
    "<?php Route::prefix('laravel')->group(function () { Route::get('/pets/{id}', [Pets::class, 'show']); });",
  'nest/pets.ts':
    "import { Controller, Get } from '@nestjs/common';\n@Controller('nest/pets')\nexport class Pets { @Get(':id') show() {} }\n",
  'nethttp/main.go':
    'package main\nimport "net/http"\nfunc main() { http.HandleFunc("GET /nethttp/pets/{id}", pet) }\n',
  'next/app/next/pets/[id]/route.ts': 'export function GET() {}\n',
  'openapi/api.yaml': 'openapi: 3.0.0\nservers:\n  - url: /openapi\npaths:\n  /pets/{id}:\n    get: {}\n',
  'rails/config/routes.rb':
    'Rails.application.routes.draw do\n  namespace :rails do\n    resources :pets, only: :show\n  end\nend\n',
  'spring/Pets.java':
    '@RestController @RequestMapping("/spring") class Pets { @GetMapping("/pets/{id}") int show() { return 1; } }',
};

describe('routes', () => {
  it('joins a request to the route of each framework, with its prefix', async () => {
    const names = Object.keys(SERVERS).map((path) => path.split('/')[0]);
    const client = names.map((name) => `await fetch(\`/${name}/pets/\${id}\`);\n`).join('');
    const { used } = await contractsIn(
      { ...SERVERS, 'client.js': `${client}await fetch('/flask/vets/1');\n` },
      /^http/,
    );
    assert.deepEqual(
      used,
      names.map((name) => `client.js http:GET /${name}/pets/{}`),
    );
  });
});

describe('a route that is gone', () => {
  const server = "import express from 'express';\nconst app = express();\napp.get('/pets/toys', show);\n";
  const client = "await fetch('/pets/toys');\n";

  it('breaks only its own example', async () => {
    const files = { 'examples/a/app.js': server, 'examples/a/web/use.js': client, 'examples/b/use.js': client };
    assert.deepEqual(await broken(files, { 'examples/a/app.js': null }), ['!examples/a/web/use.js']);
  });

  it('leaves alone a page that has the same last path', async () => {
    const files = {
      'api.py': 'from fastapi import FastAPI\napp = FastAPI()\n@app.post("/signup")\ndef join(): pass\n',
      'web/signup.tsx': 'export const Route = createFileRoute("/signup")({});\n',
      'web/login.tsx': 'export const Login = () => <Link to="/signup" />;\n',
    };
    assert.deepEqual(breaksOf((await answerBothWays(files, { 'api.py': ['/signup', '/register'] })).before), []);
  });

  it('is no proof against a path that nothing requests', async () => {
    const table = "export const samples = [{ method: 'GET', path: '/pets/toys' }];\n";
    const files = { 'app.js': server, 'use.js': client, 'table.js': table };
    assert.deepEqual(await broken(files, { 'app.js': ['toys', 'games'] }), ['!use.js', 'table.js']);
  });
});
