import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerBothWays, testsOf } from '../change/both-sides.js';
import { broken } from './broken.js';

const PROTO = `syntax = "proto3";
package post;
service Parcels {
  rpc Weigh(WeighRequest) returns (Parcel) { option (google.api.http) = { get: "/a" }; }
}
message WeighRequest { string parcel_id = 1; }
message Parcel {
  string parcel_id = 1; // int32 old = 3;
  oneof size { int32 net_grams = 2; }
}
`;
const POST = {
  'protos/post.proto': PROTO,
  'scale/requirements.txt': '',
  'scale/post_pb2.py': '# Generated. DO NOT EDIT!\n# source: post.proto\n',
  'scale/server.py':
    'import post_pb2, post_pb2_grpc\n\nclass Scale(post_pb2_grpc.ParcelsServicer):\n    def Weigh(self, request, context):\n        return post_pb2.Parcel(net_grams=len(request.parcel_id))\n',
  'policy.yaml': 'paths:\n  - /post.Parcels/Weigh\n',
  'protos/gen/post.pb.go': 'package gen\n',
  'desk/pom.xml': '<project/>',
  'desk/post.proto': PROTO,
  'desk/Desk.java':
    'import io.grpc.Channel;\nclass Desk {\n  ParcelsBlockingStub stub;\n  int weigh() { return stub.weigh(null).getNetGrams(); }\n}\n',
  'shop/package.json': '{}',
  'shop/cart.js': 'export const weigh = (item) => item.net_grams;\n',
};

describe('protobuf and gRPC', () => {
  it('names the users of a field in each language, the copies and the stale generated code', async () => {
    assert.deepEqual(await broken(POST, { 'protos/post.proto': ['net_grams', 'grams'] }), [
      '!desk/Desk.java',
      '!protos/gen/post.pb.go',
      '!scale/post_pb2.py',
      '!scale/server.py',
      'desk/post.proto',
    ]);
  });

  it('lists generated code after what is written by hand', async () => {
    const { before } = await answerBothWays(POST, { 'protos/post.proto': ['Weigh(', 'Measure('] });
    const files = [...new Set(before.breaks.filter(({ misfit }) => misfit).map(({ file }) => file))];
    assert.deepEqual(files.slice(-2), ['protos/gen/post.pb.go', 'scale/post_pb2.py']);
  });

  it('tells the fields of one name apart, and takes regenerated code for current', async () => {
    const change = {
      'protos/post.proto': ['parcel_id = 1; //', 'code = 1; //'],
      'scale/post_pb2.py': ['Generated', 'Regenerated'],
    };
    assert.deepEqual(await broken(POST, change), ['!protos/gen/post.pb.go', 'desk/post.proto']);
  });

  it("selects the tests of a schema's users, and no others", async () => {
    const test = (module) => `import ${module}\n\ndef test_it():\n    ${module}.Scale().Weigh(1, 2)\n`;
    const files = {
      ...POST,
      'scale/toy.py': 'class Scale:\n    def Weigh(self, a, b):\n        pass\n',
      'scale/test_server.py': test('server'),
      'scale/test_toy.py': test('toy'),
    };
    const { before, after } = await answerBothWays(files, { 'protos/post.proto': ['int32 net', 'int64 net'] });
    assert.deepEqual([testsOf(before), testsOf(after)], [['scale/test_server.py'], ['scale/test_server.py']]);
  });

  it('breaks both sides of a renamed rpc, and the clients of a renamed handler', async () => {
    assert.deepEqual(await broken(POST, { 'protos/post.proto': ['Weigh(', 'Measure('] }), [
      '!desk/Desk.java',
      '!policy.yaml',
      '!protos/gen/post.pb.go',
      '!scale/post_pb2.py',
      '!scale/server.py',
      'desk/post.proto',
    ]);
    assert.deepEqual(await broken(POST, { 'scale/server.py': ['def Weigh', 'def Measure'] }), ['!desk/Desk.java']);
  });
});

describe('GraphQL', () => {
  const BOOKS = {
    'schema.graphql':
      'type Query {\n  book(isbn: ID): Book\n}\ntype Book {\n  name: String\n  author: Author\n}\ntype Author {\n  name: String\n}\n',
    'resolvers.js': 'export const resolvers = { Query: { book: () => ({}) } };\n',
    'title.js': 'export const TITLE = gql`{ book(isbn: 1) { title: name } ${MORE} }`;\n',
    'author.graphql': 'fragment By on Book { author { name } }\n',
    'unfinished.graphql': 'query { book {',
  };

  it('follows a selection through the types', async () => {
    assert.deepEqual(await broken(BOOKS, { 'schema.graphql': ['Author {\n  name', 'Author {\n  alias'] }), [
      '!author.graphql',
    ]);
    assert.deepEqual(await broken(BOOKS, { 'schema.graphql': ['isbn', 'code'] }), ['!title.js']);
  });

  it('breaks the resolver and the queries of a renamed field', async () => {
    assert.deepEqual(await broken(BOOKS, { 'schema.graphql': ['book(', 'volume('] }), ['!resolvers.js', '!title.js']);
  });
});
