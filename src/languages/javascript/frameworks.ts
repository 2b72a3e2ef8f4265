// NestJS, Cucumber and Vitest.
import { matching, nodes, type SignRule } from '../sign-rule.ts';

/** What NestJS calls on a provider, a guard, a pipe or a middleware, whether or not it says `implements`. */
export const NEST_HOOKS =
  /onModule(?:Init|Destroy)|(?:on|before)Application(?:Bootstrap|Shutdown)|canActivate|intercept/;

export const FRAMEWORKS: SignRule[] = [
  // A pipe makes and validates the class that a handler's parameter is annotated with.
  {
    kind: 'makes',
    hint: /@nestjs\//,
    query: `(required_parameter (decorator) @_d ${matching('_d', /^@(?:Body|Query|Param|Args|Payload|MessageBody)\b/)}) @it`,
  },
  // The injector calls these with no `new` in the text.
  {
    kind: 'hooks',
    key: '.',
    hint: /@nestjs\//,
    query: nodes('class_declaration', /^(?:@[^]*?)?class \w+(?:Middleware|Pipe|Filter|Strategy|Module)\b/),
  },
  {
    kind: 'step',
    hint: /cucumber|-bdd/,
    query: `(call_expression function: (_) @_f arguments: (arguments . (_) @text) ${matching('_f', /^(?:Given|When|Then|And|But|defineStep)$/)}) @it`,
  },
  // In code, and not in a string or a comment.
  { kind: 'tests', hint: /import\.meta\.vitest\b(?<!(?:['"`]|\/\/.*|^ *\/?\*.*)import\.meta\.vitest)/m },
];
