import assert from 'node:assert/strict';
import { test } from 'node:test';
import { without } from '../support/runners.js';
import { project } from './recorded.js';

test('go test is recorded file by file, across packages, and keeps its status', { skip: without('go') }, async () => {
  const spec = (name, check) =>
    `package till\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\tif ${check} {\n\t\tt.Fail()\n\t}\n}\n`;
  const shop = await project({
    'go.mod': 'module example.com/shop\n\ngo 1.19\n',
    'sums/sums.go': 'package sums\n\nfunc Add() int {\n\treturn 1\n}\n\nfunc Sub() int {\n\treturn 2\n}\n',
    'till/till.go':
      'package till\n\nimport "example.com/shop/sums"\n\nvar all = map[string]func() int{"add": sums.Add, "sub": sums.Sub}\n\nfunc Run(name string) int {\n\treturn all[name]()\n}\n',
    'till/add_test.go': spec('Add', 'Run("add") != 1'),
    'till/sub_test.go': spec('Sub', 'Run("sub") != 2'),
  });
  await shop.record(['go', 'test', './...']);
  assert.deepEqual(await shop.needs('sums/sums.go#Sub'), ['sub']);
  shop.commit({ 'till/add_test.go': spec('Add', 'Run("sub") != 1') });
  assert.match((await shop.record(['go', 'test', './...'], 1)).stdout, /--- FAIL: TestAdd/);
  assert.deepEqual(await shop.needs('sums/sums.go#Sub'), ['add', 'sub']);
});

const junit = (name) =>
  `package shop;\n\nimport org.junit.*;\n\npublic class ${name}Test {\n  @Test\n  public void works() throws Exception {\n    Assert.assertEquals("ok 3", Till.run("${name.toLowerCase()}"));\n  }\n}\n`;
const SOURCES = {
  // The agent shifts the code of each method, so this has all that holds an offset: loops, switches, handlers and frames.
  'src/main/java/shop/Till.java': `
    package shop;

    public class Till {
      public static String run(String name) throws Exception {
        return (String) Till.class.getMethod(name).invoke(null);
      }

      public static String add() {
        return count(3L);
      }

      public static String sub() {
        return count(3L);
      }

      static String count(long most) {
        while (most > 5) most--;
        int total = 0;
        for (int step = 0; step < most; step++) {
          switch (step) {
            case 0: case 1: case 2: total++; break;
            default: total = -9;
          }
        }
        try {
          throw new IllegalStateException(total > 0 ? "ok " : "bad ");
        } catch (IllegalStateException thrown) {
          java.util.function.Supplier<String> text = () -> thrown.getMessage();
          return text.get() + total;
        }
      }
    }`,
  'src/test/java/shop/AddTest.java': junit('Add'),
  'src/test/java/shop/SubTest.java': junit('Sub'),
};
const plugin = (name, version) =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies>
  <build><plugins>${plugin('resources', '3.3.1')}${plugin('compiler', '3.14.1')}${plugin('surefire', '3.5.4')}</plugins></build></project>`;
const GRADLE =
  "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n";

for (const { name, build, command } of [
  { name: 'Maven', build: { 'pom.xml': POM }, command: ['mvn', '-B', '-q', 'test'] },
  { name: 'Gradle', build: { 'build.gradle': GRADLE }, command: ['gradle', '--no-daemon', '-q', 'test'] },
]) {
  test(
    `JUnit under ${name} is recorded class by class, through reflection`,
    { skip: without(command[0]) },
    async () => {
      const shop = await project({ ...SOURCES, ...build });
      await shop.record(command);
      assert.deepEqual(await shop.needs('src/main/java/shop/Till.java#Till.sub'), ['sub']);
      assert.deepEqual(await shop.needs('src/main/java/shop/Till.java#Till.count'), ['add', 'sub']);
    },
  );
}
