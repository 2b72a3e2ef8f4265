// Spring and Cucumber. The queries name the nodes of Java, Kotlin and Scala alike.
import { matching, nodes, type SignRule } from '../sign-rule.ts';

const SPRING = /springframework|jakarta\.|javax\./;
const annotation = (names: string, rest = '\\b') =>
  nodes('annotation marker_annotation', new RegExp(`^@(?:[\\w.]+\\.)?(?:${names.replace(/\s+/g, '|')})${rest}`));
const base = (names: RegExp) =>
  nodes('super_interfaces extends_interfaces superclass delegation_specifiers extends_clause', names);
const offer = (key: string, query: string): SignRule => ({ kind: 'offer', key: `spring ${key}`, hint: SPRING, query });
const ask = (keys: string, query: string) =>
  keys.split(' ').map((key): SignRule => ({ kind: 'ask', key: `spring ${key}`, hint: /springframework/, query }));

/** A slice of the application takes only some kinds of bean. */
const spring: SignRule[] = [
  offer('main', annotation('SpringBootApplication SpringBootConfiguration')),
  offer(
    'bean',
    annotation('Component Service Configuration AutoConfiguration ConfigurationProperties Aspect Named Repository'),
  ),
  offer('controller', annotation('Controller RestController')),
  offer('web', annotation('ControllerAdvice RestControllerAdvice JsonComponent JacksonComponent EnableWebSecurity')),
  offer(
    'web',
    base(/\b(?:\w*(?:Converter|Filter|Interceptor|ArgumentResolver)|Web(?:Mvc|Flux)\w+|\w*Module|Formatter)\b/),
  ),
  offer('data', annotation('Entity Embeddable MappedSuperclass Converter Document Table Repository')),
  offer('data', base(/Repository</)),
  ...ask(
    'main bean controller web data',
    annotation('SpringBootTest ContextConfiguration SpringJUnit(?:Web)?Config ApplicationModuleTest'),
  ),
  ...ask('main web', annotation('Web(?:Mvc|Flux)Test JsonTest RestClientTest GraphQlTest')),
  // With no controller named, it takes all of them.
  {
    kind: 'ask',
    key: 'spring controller',
    hint: /Web(?:Mvc|Flux)Test/,
    query: annotation('Web(?:Mvc|Flux)Test'),
    except: /^@[\w.]+\(\s*(?:(?:value|controllers)\s*=\s*)?[{[]?\s*\w+(?:\.|::)class/,
  },
  ...ask('main data', annotation('Data\\w+Test Jdbc?Test JooqTest')),
  // A filter may add any bean to a slice.
  {
    kind: 'ask',
    key: 'spring bean',
    hint: /includeFilters/,
    query: annotation('\\w+Test', '\\([^]*includeFilters'),
    except: /ASSIGNABLE_TYPE/,
  },
  { kind: 'variant', hint: /Profiles?\b/, query: annotation('Profile ActiveProfiles') },
  // One profile may switch on others.
  {
    kind: 'ask',
    key: 'any variant',
    path: /(?:^|\/)application[^/]*\.(?:properties|ya?ml)$/,
    hint: /profiles(?:\.|:[^]*\s)(?:group|include)\b/,
  },
  // Boot reads these as it starts.
  {
    kind: 'offer',
    key: 'spring main',
    path: /(?:^|\/)resources\/(?:(?:config\/)?application[^/]*\.(?:properties|ya?ml)|banner\.txt|(?:.*\/)?messages\w*\.properties|(?:static|templates)\/.*|(?:.*\/)?(?:schema|data)(?:-\w+)?\.sql)$/,
  },
  { kind: 'offer', key: 'compose', path: /(?:^|\/)(?:docker-)?compose\.ya?ml$/ },
  { kind: 'ask', key: 'compose', hint: /spring\.docker\.compose/ },
  // Arguments are bound from the request, and results are serialized.
  { kind: 'makes', hint: /@(?:Rest)?Controller\b/ },
];

const STEP = /^(?:Given|When|Then|And|But)$/;
const cucumber: SignRule[] = [
  {
    kind: 'step',
    hint: /cucumber/,
    query: `(method_declaration (modifiers (annotation name: (_) @_n arguments: (_) @text)) ${matching('_n', STEP)}) @it`,
  },
  { kind: 'ask', key: 'features', hint: /[cC]ucumber/, query: annotation('Suite RunWith CucumberOptions Cucumber') },
];

export const FRAMEWORKS = [...spring, ...cucumber];
