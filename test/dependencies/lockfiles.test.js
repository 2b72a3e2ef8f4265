import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareLocked, compareRequired, isMajor } from '../../src/impact/dependencies/compare-packages.ts';
import { ecosystems } from '../../src/languages/ecosystems.ts';
import { dedent } from '../support/resolved.js';

const read = async (path, text) => (await ecosystems()).find((one) => one.owns(path)).read(path, dedent(text));
const both = (path, textAt) => Promise.all(['1.0.0', '2.0.0'].map((version) => read(path, textAt(version))));
const told = (edits) => edits.map(({ name, from, to, reached }) => [name, from.join(), to.join(), [...reached].sort()]);

// In each, `mailer` needs `mime`, which is bumped, and `clock` needs nothing.
const LOCKFILES = {
  'package-lock.json': (version) =>
    JSON.stringify({
      lockfileVersion: 3,
      packages: {
        '': { version, dependencies: { mailer: '^1', clock: '^1' } },
        'node_modules/clock': { version: '1.0.0', dependencies: { mime: '^0.5' } },
        'node_modules/mime': { version: '0.5.0' },
        'node_modules/mailer': { version: '1.0.0', dependencies: { mime: '*' } },
        'node_modules/mailer/node_modules/mime': { version },
      },
    }),
  'old/package-lock.json': (version) =>
    JSON.stringify({
      lockfileVersion: 1,
      dependencies: {
        clock: { version: '1.0.0' },
        mailer: { version: '1.0.0', requires: { mime: '*' }, dependencies: { mime: { version } } },
      },
    }),
  'bun.lock': (version) => `{
      "workspaces": { "": { "dependencies": { "mailer": "^1", "clock": "^1", }, }, },
      "packages": {
        "clock": ["clock@1.0.0", "", {}, "sha512-c"],
        "mailer": ["mailer@1.0.0", "", { "dependencies": { "mime": "*" } }, "sha512-a"],
        "mailer/mime": ["mime@${version}", "", {}, "sha512-${version}"],
      }
    }`,
  'pnpm-lock.yaml': (version) => `
    lockfileVersion: '9.0'
    importers:
      .:
        dependencies:
          mailer: { specifier: ^1, version: 1.0.0(mime@${version}) }
    packages:
      clock@1.0.0: { resolution: { integrity: c } }
      mailer@1.0.0: { resolution: { integrity: a } }
      mime@${version}: { resolution: { integrity: m${version} } }
    snapshots:
      clock@1.0.0: {}
      mailer@1.0.0(mime@${version}):
        dependencies:
          mime: ${version}
      mime@${version}: {}`,
  'old/pnpm-lock.yaml': (version) => `
    lockfileVersion: 5.4
    dependencies:
      mailer: 1.0.0
    packages:
      /clock/1.0.0: {}
      /mailer/1.0.0:
        dependencies:
          mime: ${version}
      /mime/${version}: {}`,
  'yarn.lock': (version) => `
    # yarn lockfile v1

    clock@^1:
      version "1.0.0"

    mailer@^1, mailer@^1.0.0:
      version "1.0.0"
      dependencies:
        mime "*"

    mime@*:
      version "${version}"`,
  'berry/yarn.lock': (version) => `
    __metadata:
      version: 8

    "mailer@npm:^1":
      version: 1.0.0
      resolution: "mailer@npm:1.0.0"
      dependencies:
        mime: "npm:*"

    "mime@npm:*":
      version: ${version}
      resolution: "mime@npm:${version}"

    "shop@workspace:.":
      version: 0.0.0-use.local
      resolution: "shop@workspace:."
      dependencies:
        mailer: "npm:^1"`,
  'uv.lock': (version) => `
    version = 1
    package = [
      { name = "shop", version = "${version}", source = { editable = "." }, dependencies = [{ name = "mailer" }] },
      { name = "clock", version = "1.0.0" },
      { name = "mailer", version = "1.0.0", optional-dependencies = { files = [{ name = "mime" }] } },
      { name = "mime", version = "${version}" },
    ]`,
  'poetry.lock': (version) => `
    [[package]]
    name = "Mailer"
    version = "1.0.0"
    [package.dependencies]
    MIME = ">=1"
    [[package]]
    name = "mime"
    version = "${version}"
    [metadata]
    content-hash = "${version}"`,
  'requirements.txt': (version) => `
    clock==1.0.0
        # via -r requirements.in
    mailer==1.0.0  # via -r requirements.in
    mime==${version} \\
        --hash=sha256:abc
        # via
        #   -c constraints.txt
        #   mailer`,
  'Cargo.lock': (version) => `
    package = [
      { name = "shop", version = "${version}", dependencies = ["clock", "mailer"] },
      { name = "clock", version = "1.0.0", source = "registry", dependencies = ["mime 0.5.0"] },
      { name = "mailer", version = "1.0.0", source = "registry", dependencies = ["mime ${version}"] },
      { name = "mime", version = "0.5.0", source = "registry" },
      { name = "mime", version = "${version}", source = "registry" },
    ]`,
  'go.mod': (version) => `
    module shop
    require mailer v1.0.0
    require (
      mime ${version} // indirect
    )`,
};

for (const [path, textAt] of Object.entries(LOCKFILES)) {
  test(`${path} tells a bump, and the packages that depend on it`, async () => {
    assert.deepEqual(told(compareLocked(...(await both(path, textAt)))), [
      ['mime', '1.0.0', '2.0.0', ['mailer', 'mime']],
    ]);
  });
  if (path === 'requirements.txt') continue;
  test(`${path} with the marks of a merge conflict does not parse`, async () => {
    const [ours, theirs] = ['1.0.0', '2.0.0'].map((version) => dedent(textAt(version)));
    await assert.rejects(read(path, `<<<<<<< ours\n${ours}\n=======\n${theirs}\n>>>>>>> theirs\n`));
  });
}

// In each, the project's own version moves with that of one package.
const MANIFESTS = {
  'package.json': [
    'mime',
    (version) => JSON.stringify({ version, dependencies: { mime: version }, scripts: { lint: version } }),
  ],
  'pnpm-workspace.yaml': ['mime', (version) => `catalog:\n  mime: ${version}`],
  'pyproject.toml': [
    'mime-types',
    (version) => `
      [project]
      version = "${version}"
      dependencies = ["Mime_Types[fast] == ${version} ; os_name == 'nt'"]
      [tool.ruff]
      required-version = "${version}"`,
  ],
  'poetry/pyproject.toml': [
    'mime',
    (version) => `[tool.poetry]\nversion = "${version}"\ndependencies = { mime = "${version}" }`,
  ],
  'setup.py': ['mime', (version) => `setup(name="shop", version="${version}", install_requires=["mime==${version}"])`],
  'setup.cfg': [
    'mime',
    (version) => `[metadata]\nversion = ${version}\n[options]\ninstall_requires =\n  mime==${version}\n`,
  ],
  'Cargo.toml': [
    'mime',
    (version) => `[package]\nversion = "${version}"\n[target.'cfg(unix)'.dependencies]\nmime = "${version}"`,
  ],
  'pom.xml': [
    'org.mime:core',
    (version) => `
      <project><groupId>shop</groupId><artifactId>till</artifactId><version>${version}</version>
        <properties><mime.version>${version}</mime.version></properties>
        <dependencies><dependency>
          <groupId>org.mime</groupId><artifactId>core</artifactId><version>\${mime.version}</version>
        </dependency></dependencies>
      </project>`,
  ],
  'build.gradle.kts': [
    'org.mime:core',
    (version) => `
      version = "${version}"
      val mimeVersion = "${version}"
      dependencies {
        implementation("org.mime:core:$mimeVersion") // types of files
      }`,
  ],
  'gradle/libs.versions.toml': [
    'org.mime:core',
    (version) =>
      `versions = { mime = "${version}" }\nlibraries = { mime = { module = "org.mime:core", version.ref = "mime" } }`,
  ],
  'gradle.lockfile': ['org.mime:core', (version) => `# Generated\norg.mime:core:${version}=runtimeClasspath\nempty=`],
};

for (const [path, [name, textAt]] of Object.entries(MANIFESTS)) {
  test(`${path} tells a bump apart from its settings`, async () => {
    const [before, after] = await both(path, textAt);
    assert.deepEqual(told(compareRequired(before, after)), [[name, '1.0.0', '2.0.0', [name]]]);
    assert.deepEqual([after.settings, after.entries], [before.settings, before.entries]);
  });
}

test('a package that moves to another copy that was there already is a bump', async () => {
  const lock = (version) => `
    package = [
      { name = "mailer", version = "1.0.0", source = "registry", dependencies = ["mime ${version}"] },
      { name = "clock", version = "1.0.0", source = "registry", dependencies = ["mime 2.0.0"] },
      { name = "mime", version = "1.0.0", source = "registry" },
      { name = "mime", version = "2.0.0", source = "registry" },
    ]`;
  assert.deepEqual(told(compareLocked(...(await both('Cargo.lock', lock)))), [
    ['mime', '1.0.0', '2.0.0', ['mailer', 'mime']],
  ]);
});

test('a bump is major when its first number changes, unless that is a year', () => {
  const major = (from, to, minorsBreakAtZero) => isMajor({ from: [from], to: [to] }, minorsBreakAtZero);
  assert.deepEqual(
    [major('^1.9.0', '^2.0.0'), major('v1.2.0', 'v2.0.0'), major('0.3.1', '0.4.0', true)],
    [true, true, true],
  );
  assert.deepEqual(
    [major('1.2.0', '1.10.0'), major('2023.7', '2024.2'), major('0.3.1', '0.4.0'), major('*', '2.0.0')],
    [false, false, false, false],
  );
});
