import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answerBothWays } from '../change/both-sides.js';
import { broken } from './broken.js';
import { contractsIn } from './links.js';

const alembic = (id, after, body) =>
  `from alembic import op\nimport sqlalchemy as sa\nrevision = "${id}"\ndown_revision = ${after}\n\ndef upgrade():\n    ${body}\n\ndef downgrade():\n    op.drop_table("alembic")\n`;
const django = (operations) =>
  `from django.db import migrations, models\n\nclass Migration(migrations.Migration):\n    operations = [${operations}]\n`;

describe('tables', () => {
  it('replays the migrations of each tool, in order and without their undoing', async () => {
    const { provided } = await contractsIn(
      {
        'a/migrations/V2__b.sql': 'ALTER TABLE public."flyway" RENAME COLUMN old TO mid, DROP COLUMN IF EXISTS gone;',
        'a/migrations/V10__c.sql': 'alter table flyway change mid kept int;\r\n-- +goose Down\r\nDROP TABLE flyway;',
        'a/migrations/V1__a.sql':
          "CREATE TABLE flyway (old decimal(3, 1) DEFAULT ',', -- a, b\n gone int, PRIMARY KEY (old), KEY k (gone));",
        'b/alembic/versions/z.py': alembic(
          'z',
          'None',
          'op.create_table("alembic", sa.Column("old"), sa.Column("gone"))',
        ),
        'b/alembic/versions/a.py': alembic(
          'a',
          '"z"',
          'with op.batch_alter_table("alembic") as b:\n        b.drop_column("gone")\n        b.alter_column("old", new_column_name="kept")',
        ),
        'shop/migrations/0001_a.py': django(
          'migrations.CreateModel(name="Item", fields=[("old", models.ForeignKey("x")), ("gone", models.TextField())], options={"db_table": "django"})',
        ),
        'shop/migrations/0002_b.py': django(
          'migrations.RenameField("item", "old", "kept"), migrations.RemoveField(model_name="item", name="gone")',
        ),
        'c/db/migrate/1_a.rb':
          'class A < ActiveRecord::Migration[7.0]\n  def change\n    create_table :rails, id: false do |t|\n      t.string :old\n      t.index :other\n    end\n    rename_column :rails, :old, :kept\n  end\nend\n',
        'd/migrations/1_a.php':
          "<?php return new class { function up() { Schema::create('laravel', function ($t) { $t->string('kept')->default('x'); }); } function down() { Schema::drop('laravel'); } };",
        'e/migrations/1_a.js':
          "exports.up = (knex) => knex.schema.createTable('knex', (t) => { t.integer('kept').references('other'); });\nexports.down = (knex) => knex.schema.dropTable('knex');",
        'f/migrations/1_a.js':
          "module.exports = { async up(queryInterface) { await queryInterface.createTable('sequelize', { kept: { type: 1 } }); } };",
        'g/Migrations/1_A.cs':
          'class A { void Up(MigrationBuilder migrationBuilder) { migrationBuilder.CreateTable(name: "Ef", columns: table => new { Kept = table.Column<int>(nullable: false) }); } void Down(MigrationBuilder migrationBuilder) { migrationBuilder.DropTable(name: "Ef"); } }',
        'h/changelog/1.xml':
          '<databaseChangeLog><createTable tableName="liquibase"><column name="old"/></createTable><renameColumn tableName="liquibase" oldColumnName="old" newColumnName="kept"/></databaseChangeLog>',
      },
      /^column/,
    );
    const tables = ['alembic', 'django', 'ef', 'flyway', 'knex', 'laravel', 'liquibase', 'rails', 'sequelize'];
    assert.deepEqual(
      provided,
      tables.map((table) => `column:${table}.kept${table === 'django' ? '_id' : ''}`),
    );
  });

  it('joins the models of each library, and queries by their aliases', async () => {
    const users = {
      'Pet.java':
        '@Entity @Table(name = "pets") class Pet { @Column(name = "nick_name") String nick; @Transient int age; }',
      'Pet.kt': '@Entity @Table(name = "pets")\nclass Pet(val nickName: String)\n',
      'Pet.cs': '[Table("pets")] class Pet { public string NickName { get; set; } }',
      'drizzle.ts': "export const pets = pgTable('pets', { nick: text('nick_name') });",
      'pet.go': 'package a\ntype Pet struct {\n\tgorm.Model\n\tNickName string\n}\n',
      'pet.py': 'class Named:\n    nick_name = Column(String)\n\nclass Pet(Named):\n    __tablename__ = "pets"\n',
      'pet.ts': "@Entity('pets')\nexport class Pet { @Column() nickName: string; age: number }",
      'query.py':
        'def q(db, x):\n    db.run(f"""\n SELECT p.nick_name, v.age AS age FROM pets p JOIN vets v ON {x} WHERE \'age\'""")\n',
      'schema.prisma': 'model Pet {\n  nick String @map("nick_name")\n  @@map("pets")\n}\n',
    };
    const { used } = await contractsIn(
      { ...users, 'schema.sql': 'CREATE TABLE pets (nick_name text, age int);' },
      /^column/,
    );
    assert.deepEqual(
      used,
      Object.keys(users)
        .sort()
        .map((path) => `${path} column:pets.nick_name`),
    );
  });

  const FARM = {
    'farm/models.py':
      'from django.db import models\n\nclass Cow(models.Model):\n    name = models.CharField(max_length=9)\n    daily_yield = models.IntegerField()\n',
    'farm/report.py': 'from farm.models import Cow\n\ndef milk(cow: Cow):\n    return cow.daily_yield\n',
    'farm/migrations/0001_a.py': django(
      'migrations.CreateModel("Cow", [("name", models.CharField(max_length=9)), ("daily_yield", models.IntegerField())])',
    ),
  };
  const whys = async (changes) =>
    (await answerBothWays(FARM, changes, [], false)).before.breaks.flatMap(({ why, misfit }) =>
      why.includes('migration') ? `${misfit ? '!' : ''}${why}` : [],
    );

  it('breaks the field of a dropped column, and the code that reads the field', async () => {
    const drop = { 'farm/migrations/0002_b.py': django('migrations.RemoveField("cow", "daily_yield")') };
    assert.deepEqual(await broken(FARM, drop), ['!farm/models.py', '!farm/report.py']);
  });

  it('says when a model changed and no migration did', async () => {
    assert.deepEqual(await whys({ 'farm/models.py': ['name =', 'label ='] }), [
      '!needs the column farm_cow.label, which no migration adds',
      'still defines the column farm_cow.name, which farm/models.py no longer uses; no migration drops it',
    ]);
    assert.deepEqual(await whys({ 'farm/models.py': ['=9', '=90'] }), [
      'changes the column farm_cow.name, and no migration does',
    ]);
  });

  it('is quiet when the migration comes along', async () => {
    const migration = django('migrations.RenameField("cow", "name", "label")');
    assert.deepEqual(
      await broken(FARM, { 'farm/models.py': ['name =', 'label ='], 'farm/migrations/0002_b.py': migration }),
      [],
    );
  });

  it('keeps the schemas of two databases in step, but lets one go as a whole', async () => {
    const schema = 'CREATE TABLE cows (\n  name text\n);\n';
    const files = { 'db/h2/schema.sql': schema, 'db/pg/schema.sql': schema, 'q.js': 'run("select name from cows");\n' };
    assert.deepEqual(await broken(files, { 'db/h2/schema.sql': ['name', 'label'] }), ['!q.js', 'db/pg/schema.sql']);
    assert.deepEqual(await broken(files, { 'db/h2/schema.sql': null }), []);
  });
});
