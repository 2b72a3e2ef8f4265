import { isTemplate } from './templates/markup.ts';

/** Whether a file that is not parsed is a template or a query, which a program runs, and not just configuration. */
export const isRunByCode = (path: string): boolean => isTemplate(path) || /\.(sql|graphql|gql|prisma|http)$/.test(path);
