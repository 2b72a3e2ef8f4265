import { z } from 'zod';
import { RULES_FILE } from './rules-file.ts';

const globs = z.array(z.string().min(1).max(1000)).max(1000);

/** What a team knows and no tool can see. Globs run from the repository's root; a folder stands for all in it. */
export const TeamRules = z
  .strictObject({
    $schema: z.string().optional(),
    alwaysRun: globs.default([]).describe('Tests that run for every change.'),
    ignore: globs.default([]).describe('Files whose change selects no test.'),
    affects: z
      .array(z.strictObject({ paths: globs.min(1), tests: globs.min(1) }))
      .max(1000)
      .default([])
      .describe('A change to one of `paths` selects `tests`.'),
    sensitive: globs.default([]).describe('Files whose change is never of low risk.'),
  })
  .meta({ title: RULES_FILE, description: "A repository's own rules for Aftershock. Globs run from its root." });

export type TeamRules = z.infer<typeof TeamRules>;
