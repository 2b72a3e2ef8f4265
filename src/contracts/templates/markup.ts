import type { SourceFile } from '../../languages/topic-reader.ts';
import { derived } from '../../model/derived.ts';

const TEMPLATE =
  /\.(html?|jinja2?|j2|twig|njk|erb|haml|slim|ejs|hbs|pug|liquid|tmpl|gohtml|tpl|ftlh?|cshtml|blade\.php)$|(^|\/)templates\/.*\.(txt|json|xml|svg|md|eml)$/;
const COMMENT =
  /\{#[^\n]*?#\}|\{% comment[^]*?endcomment %\}|\{\{\/\*[^]*?\*\/\}\}|\{\{--[^]*?--\}\}|<%#[^]*?%>|<!--(?:(?!\{[{%])[^])*?-->/g;

export const isTemplate = (path: string): boolean => TEMPLATE.test(path);

/** A template's text with its comments blanked out. Nothing for another file. */
export const markupOf = derived(({ path, text }: SourceFile) =>
  isTemplate(path) ? text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' ')) : undefined,
);

const EXPRESSION = /\{\{[^]{0,1000}?\}\}|\{%[^]{0,1000}?%\}|<%[^]{0,1000}?%>|(?<=\bth:[\w-]+=")[^"]*/g;

/** The parts of a template that are evaluated. */
export const expressionsOf = derived((file: SourceFile) =>
  Array.from(markupOf(file)?.matchAll(EXPRESSION) ?? [], ({ 0: text, index }) => ({ text, index })),
);
