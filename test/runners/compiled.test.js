// These need compilers. Maven and Gradle download JUnit on their first run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { addWrapper, runnerEnv, without } from '../support/runners.js';
import { brokenProject } from './real.js';

it('go test, with build tags, a nested module and test data', { skip: without('go') }, async () => {
  const testOf = (name, call, value, mark, imports = '') =>
    `package ${name}\n\nimport (\n\t"testing"\n${imports})\n\nfunc TestIt(t *testing.T) {\n\tif ${call}() != ${value} {\n\t\tt.Fatal("${mark}")\n\t}\n}\n`;
  const user = (name, value, mark) => testOf(name, 'price.Price', value, mark, '\t"shop/price"\n');
  const files = {
    'go.mod': 'module shop\n\ngo 1.19\n',
    'price/price.go': 'package price\n\nfunc Price() int { return 41 }\n',
    'price/price_test.go': testOf('price', 'Price', 42, 'NEVER'),
    'price/testdata/x_test.go': user('x', 0, 'OTHER_RAN'),
    'other/other.go': 'package other\n\nfunc Other() int { return 1 }\n',
    'other/other_test.go': testOf('other', 'Other', 2, 'OTHER_RAN'),
    'slow/slow_test.go': `//go:build slow && !(quick || plan9)\n\n${user('slow', 41, 'SLOW_RAN')}`,
    'tool/go.mod': 'module shoptool\n\ngo 1.19\n\nrequire shop v0.0.0\n\nreplace shop => ../\n',
    'tool/tool_test.go': user('tool', 41, 'PRICE_RAN'),
  };
  const project = brokenProject(files, 'price/price.go');
  assert.doesNotMatch(await project.failsNarrowly('go test'), /SLOW_RAN|setup failed/);
  assert.match(await project.failsNarrowly('go test -tags slow'), /SLOW_RAN/);
});

const rustTest = (name, value) =>
  `#[test]\nfn it() {\n    assert!(shop::${name}::${name}() == ${value}, "{}", "${name}_ran".to_uppercase());\n}\n`;
const CRATE = {
  '.gitignore': 'target\nCargo.lock\nnode_modules\n',
  'Cargo.toml': '[workspace]\nmembers = ["shop"]\nresolver = "2"\n',
  'shop/Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
  'shop/src/lib.rs': 'pub mod other;\npub mod price;\n',
  'shop/src/price.rs': 'pub fn price() -> u8 {\n    41\n}\n',
  'shop/src/other.rs': 'pub fn other() -> u8 {\n    1\n}\n',
  'shop/tests/price.rs': rustTest('price', 41),
  'shop/tests/other.rs': rustTest('other', 2),
};

it('cargo test', { skip: without('cargo') }, () =>
  brokenProject(CRATE, 'shop/src/price.rs').failsNarrowly('cargo test --no-fail-fast -- --nocapture'),
);

it('cargo test, with a unit test and a doctest in the changed file', { skip: without('cargo') }, async () => {
  const { 'shop/tests/price.rs': _, ...files } = CRATE;
  files['shop/src/price.rs'] =
    `/// \`\`\`\n/// assert!(shop::price::price() == 40 + 1, "{}", "price_ran".to_uppercase());\n/// \`\`\`\n${CRATE['shop/src/price.rs']}\n#[test]\nfn inner() {\n    assert!(price() > 0);\n}\n`;
  assert.match(
    await brokenProject(files, 'shop/src/price.rs').failsNarrowly('cargo test --workspace'),
    /inner \.\.\. ok/,
  );
});

it('nextest', { skip: without('cargo-nextest') }, () =>
  brokenProject(CRATE, 'shop/src/price.rs').failsNarrowly('cargo nextest run --no-fail-fast'),
);

function configureAndBuild({ repo }) {
  for (const args of [
    ['-B', 'build'],
    ['--build', 'build'],
  ])
    execFileSync('cmake', args, { cwd: repo.folder, env: runnerEnv });
}

it('CTest', { skip: without('cmake', 'ctest', 'cc') }, async () => {
  const testOf = (name, value) =>
    `#include <stdio.h>\n#include "../${name}.h"\nint main(void) { puts("${name.toUpperCase()}_RAN"); return ${name}() != ${value}; }\n`;
  const target = (name) =>
    `add_executable(${name}_test test/${name}_test.c ${name}.c)\nadd_test(NAME checks-${name} COMMAND ${name}_test)\n`;
  const files = {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)\nproject(shop C)\nenable_testing()\n${target('price')}${target('other')}`,
    'price.h': 'int price(void);\n',
    'other.h': 'int other(void);\n',
    'price.c': '#include "price.h"\nint price(void) { return 41; }\n',
    'other.c': '#include "other.h"\nint other(void) { return 1; }\n',
    'test/price_test.c': testOf('price', 41),
    'test/other_test.c': testOf('other', 2),
  };
  const project = brokenProject(files, 'price.c');
  configureAndBuild(project);
  await project.failsNarrowly('ctest --output-on-failure', { from: 'build' });
});

it('GoogleTest under CTest, with parameters and types', { skip: without('cmake', 'ctest', 'c++') }, async () => {
  const files = {
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)\nproject(shop CXX)\nenable_testing()\nfind_package(GTest REQUIRED)\ninclude(GoogleTest)
add_executable(all_test test/price_test.cc test/other_test.cc)\ntarget_link_libraries(all_test GTest::gtest_main)\ngtest_discover_tests(all_test)\n`,
    'price.h': 'inline int price() { return 41; }\n',
    'other.h': 'inline int other() { return 1; }\n',
    'test/price_test.cc': `#include <gtest/gtest.h>\n#include "../price.h"
TEST(Price, Plain) { EXPECT_EQ(price(), 41) << "PRICE_RAN"; }
struct Valued : testing::TestWithParam<int> {};
TEST_P(Valued, Works) { EXPECT_GT(price(), GetParam()); }
INSTANTIATE_TEST_SUITE_P(Some, Valued, testing::Values(1));
template <class T> struct Typed : testing::Test {};
TYPED_TEST_SUITE(Typed, testing::Types<int>);
TYPED_TEST(Typed, Works) { EXPECT_GT(price(), 0); }\n`,
    'test/other_test.cc':
      '#include <gtest/gtest.h>\n#include "../other.h"\nTEST(Other, Plain) { EXPECT_EQ(other(), 2) << "OTHER_RAN"; }\n',
  };
  const project = brokenProject(files, 'price.h');
  configureAndBuild(project);
  assert.match(await project.failsNarrowly('ctest --test-dir build --output-on-failure'), /1 tests? failed out of 3/);
});

const javaTest = (name, value) =>
  `package shop;\n\nimport org.junit.jupiter.api.*;\n\nclass ${name}Test {\n  @Nested\n  class Inner {\n    @Test\n    void it() {\n      Assertions.assertEquals(${value}, ${name}.value(), "${name}_ran".toUpperCase());\n    }\n  }\n}\n`;
const javaClass = (name, value) =>
  `package shop;\n\npublic class ${name} {\n  public static int value() {\n    return ${value};\n  }\n}\n`;
const PRICE = 'b/src/main/java/shop/Price.java';
const JAVA = {
  'a/src/main/java/shop/Other.java': javaClass('Other', 1),
  'a/src/test/java/shop/OtherTest.java': javaTest('Other', 2),
  [PRICE]: javaClass('Price', 41),
  'b/src/test/java/shop/PriceTest.java': javaTest('Price', 41),
};
const JUNIT = ['org.junit.jupiter', 'junit-jupiter', '5.11.4'];

it(
  'Maven, behind its wrapper, with two modules, a nested class and Failsafe',
  { skip: without('mvn', 'javac') },
  async () => {
    const id = (group, name, version) =>
      `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
    const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>\n`;
    const plugins = [
      ['maven-surefire-plugin', '3.5.2'],
      ['maven-compiler-plugin', '3.13.0'],
    ].map(([name, version]) => `<plugin>${id('org.apache.maven.plugins', name, version)}</plugin>`);
    const goals = '<goals><goal>integration-test</goal><goal>verify</goal></goals>';
    const failsafe = `<plugin>${id('org.apache.maven.plugins', 'maven-failsafe-plugin', '3.5.2')}<executions><execution>${goals}</execution></executions></plugin>`;
    const module = (name) => pom(`<parent>${id('shop', 'all', 1)}</parent><artifactId>${name}</artifactId>`);
    const root =
      pom(`${id('shop', 'all', 1)}<packaging>pom</packaging><modules><module>a</module><module>b</module></modules>
    <dependencies><dependency>${id(...JUNIT)}</dependency></dependencies><build><plugins>${plugins.join('')}${failsafe}</plugins></build>`);
    const files = {
      ...JAVA,
      'a/src/test/java/shop/OtherIT.java': javaTest('Other', 2).replace('OtherTest', 'OtherIT'),
      'b/src/test/java/shop/PriceIT.java': javaTest('Price', 41).replace('PriceTest', 'PriceIT'),
      'pom.xml': root,
      'a/pom.xml': module('a'),
      'b/pom.xml': module('b'),
    };
    const project = brokenProject(files, PRICE);
    addWrapper(project.repo, 'mvnw');
    assert.doesNotMatch(await project.failsNarrowly('./mvnw -B -q test'), /PriceIT/);
    // Now only an integration test is selected.
    project.repo.commit({ [PRICE]: JAVA[PRICE], 'b/src/test/java/shop/PriceTest.java': null });
    project.repo.write({ [PRICE]: javaClass('Price', 42) });
    await project.failsNarrowly('./mvnw -B -q verify');
  },
);

it('Gradle, behind its wrapper, with two projects and a nested class', { skip: without('gradle', 'javac') }, () => {
  const build = `plugins { id 'java' }\nrepositories { mavenCentral() }
dependencies { testImplementation '${JUNIT.join(':')}'; testRuntimeOnly 'org.junit.platform:junit-platform-launcher' }
test { useJUnitPlatform(); testLogging.exceptionFormat = 'full' }\n`;
  const files = { ...JAVA, 'settings.gradle': "include 'a', 'b'\n", 'a/build.gradle': build, 'b/build.gradle': build };
  const project = brokenProject(files, PRICE);
  addWrapper(project.repo, 'gradlew');
  return project.failsNarrowly('./gradlew test --no-daemon --continue');
});
