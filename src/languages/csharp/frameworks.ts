// ASP.NET Core, and SpecFlow or Reqnroll.
import { matching, nodes, type SignRule, withField } from '../sign-rule.ts';

const key = 'aspnet host';
const SCANNED =
  /\b(?:Controller(?:Base)?|PageModel|Hub|ViewComponent|TagHelper|BackgroundService|I(?:Request|Notification)Handler|AbstractValidator|IEntityTypeConfiguration)\b/;
const HOST = /WebApplicationFactory|TestServer|AlbaHost|DistributedApplicationTestingBuilder/;

export const FRAMEWORKS: SignRule[] = [
  { kind: 'offer', key, hint: SCANNED, query: nodes('base_list', SCANNED) },
  { kind: 'offer', key, hint: /ApiController/, query: nodes('attribute', /^ApiController\b/) },
  {
    kind: 'offer',
    key,
    hint: /Builder\(/,
    query: withField('invocation_expression', 'function', /(?:WebApplication|(?:Web)?Host)\.Create\w*Builder/),
  },
  {
    kind: 'offer',
    key,
    hint: /\bConfigure(?:Services)?\(/,
    query: withField('method_declaration', 'name', /Configure(?:Services)?/),
  },
  { kind: 'ask', key, hint: HOST, query: nodes('identifier', new RegExp(`^(?:${HOST.source})$`)) },
  // `AddScoped<IStock, Stock>()`, `UseMiddleware<Timing>()`.
  {
    kind: 'makes',
    hint: /\.(?:Try)?(?:Add|Use|Map)\w*</,
    query: nodes('generic_name', /^(?:Try)?(?:Add|Use|Map)\w*</),
  },
  { kind: 'makes', hint: /ControllerBase|: Controller\b|\.Map(?:Get|Post|Put|Patch|Delete)\(/ },
  {
    kind: 'step',
    hint: /SpecFlow|Reqnroll|\[Binding/,
    query: `(method_declaration (attribute_list (attribute name: (_) @_n) @text) ${matching('_n', /^(?:Given|When|Then|StepDefinition)$/)}) @it`,
  },
];
