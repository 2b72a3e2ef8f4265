// Contract edits on four applications, each with the files that must follow it. The labels are model-written, from a
// text search and from reading. An edit replaces text in a file, writes a new file, or moves one.
const rename = (path, from, to) => ({ path, from, to });
const under = (folder, names, ending = '') => names.split(' ').map((name) => `${folder}${name}${ending}`);

const alembic = (operation) => ({
  path: 'backend/app/alembic/versions/0a_edit.py',
  text: `from alembic import op\n\nrevision = "0a"\ndown_revision = "fe56fa70289e"\n\n\ndef upgrade():\n    op.${operation}\n`,
});
const [ROUTES, TESTS] = ['backend/app/api/routes/', 'backend/tests/api/routes/test_'];
const CLIENT = under('frontend/src/client/', 'sdk types', '.gen.ts');
const CONFIG = 'backend/app/core/config.py';

const fullStack = {
  repository: 'fastapi/full-stack-fastapi-template',
  commit: '68adb40d37425f6f8668ec7e5a054500d045e43e',
  edits: {
    'route /reset-password/': [
      rename(`${ROUTES}login.py`, '"/reset-password/"', '"/new-password/"'),
      [`${TESTS}login.py`, ...CLIENT],
    ],
    'route /login/access-token': [
      rename(`${ROUTES}login.py`, '/login/access-token', '/login/token'),
      [
        'backend/app/api/deps.py',
        ...under(TESTS, 'login users', '.py'),
        ...under('backend/tests/utils/', 'user utils', '.py'),
        ...CLIENT,
      ],
    ],
    'route /me/password': [rename(`${ROUTES}users.py`, '/me/password', '/me/secret'), [`${TESTS}users.py`, ...CLIENT]],
    'router prefix /private': [
      rename(`${ROUTES}private.py`, '"/private"', '"/internal"'),
      [`${TESTS}private.py`, ...CLIENT],
    ],
    'FIRST_SUPERUSER_PASSWORD in .env': [
      rename('.env', 'FIRST_SUPERUSER_PASSWORD', 'ADMIN_PASSWORD'),
      [CONFIG, 'compose.yml', 'compose.override.yml', 'frontend/tests/config.ts'],
    ],
    'SMTP_HOST in the settings': [
      rename(CONFIG, 'SMTP_HOST', 'MAIL_HOST'),
      [
        '.env',
        '.github/workflows/deploy-docker-compose.yml',
        'compose.yml',
        'compose.override.yml',
        'backend/app/utils.py',
        ...under(TESTS, 'login users', '.py'),
      ],
    ],
    'VITE_API_URL in .env': [
      rename('frontend/.env', 'VITE_API_URL', 'VITE_SERVER'),
      ['frontend/src/main.tsx', 'frontend/src/vite-env.d.ts', 'frontend/tests/utils/privateApi.ts'],
    ],
    'template new_account.html': [
      { path: 'backend/app/email-templates/new_account.html', moveTo: 'backend/app/email-templates/welcome.html' },
      ['backend/app/utils.py'],
    ],
    'column item.owner_id': [
      alembic('alter_column("item", "owner_id", new_column_name="user_id")'),
      ['backend/app/models.py', 'backend/app/crud.py', ...under(ROUTES, 'items users', '.py'), `${TESTS}items.py`],
    ],
    'application object': [
      rename('backend/app/main.py', /^app\b/gm, 'server'),
      ['backend/pyproject.toml', '.vscode/launch.json', 'backend/tests/conftest.py', 'scripts/generate-client.sh'],
    ],
  },
};

const JAVA = 'src/main/java/org/springframework/samples/petclinic/';
const JUNIT = JAVA.replace('main', 'test');
const [PAGES, DB] = under('src/main/resources/', 'templates/ db/');
const JMETER = 'src/test/jmeter/petclinic_test_plan.jmx';
const SCHEMAS = under(DB, 'h2 mysql postgres', '/schema.sql');

const petclinic = {
  repository: 'spring-projects/spring-petclinic',
  commit: 'edf4db28affcc4741c79850a3d95bc3f177b5ff9',
  edits: {
    'field Pet.birthDate': [
      rename(`${JAVA}owner/Pet.java`, /irthDate/g, 'ornOn'),
      [
        ...under(`${JAVA}owner/`, 'PetController PetValidator', '.java'),
        ...under(
          JUNIT,
          'owner/OwnerController owner/PetController owner/PetValidator service/ClinicService',
          'Tests.java',
        ),
        ...under(PAGES, 'owners/ownerDetails pets/createOrUpdatePetForm pets/createOrUpdateVisitForm', '.html'),
        ...SCHEMAS,
        JMETER,
      ],
    ],
    'column owners.city': [rename(SCHEMAS[0], '  city ', '  town '), [`${JAVA}owner/Owner.java`, ...SCHEMAS.slice(1)]],
    'mapped column visit_date': [rename(`${JAVA}owner/Visit.java`, 'visit_date', 'visited_on'), SCHEMAS],
    'table specialties': [
      rename(SCHEMAS[2], /\bspecialties\b/g, 'skills'),
      [`${JAVA}vet/Specialty.java`, `${DB}postgres/data.sql`, ...SCHEMAS.slice(0, 2)],
    ],
    'route /owners/find': [
      rename(`${JAVA}owner/OwnerController.java`, '"/owners/find"', '"/owners/search"'),
      [`${PAGES}fragments/layout.html`, `${JUNIT}owner/OwnerControllerTests.java`, JMETER],
    ],
    'route /vets.html': [
      rename(`${JAVA}vet/VetController.java`, '/vets.html', '/staff.html'),
      [`${PAGES}fragments/layout.html`, `${PAGES}vets/vetList.html`, `${JUNIT}vet/VetControllerTests.java`, JMETER],
    ],
    'route visits/new': [
      rename(`${JAVA}owner/VisitController.java`, 'visits/new', 'visits/add'),
      [`${PAGES}owners/ownerDetails.html`, `${JUNIT}owner/VisitControllerTests.java`, JMETER],
    ],
    'fragment inputField': [
      { path: `${PAGES}fragments/inputField.html`, moveTo: `${PAGES}fragments/textField.html` },
      under(PAGES, 'owners/createOrUpdateOwner pets/createOrUpdatePet pets/createOrUpdateVisit', 'Form.html'),
    ],
    'view createOrUpdatePetForm': [
      { path: `${PAGES}pets/createOrUpdatePetForm.html`, moveTo: `${PAGES}pets/petForm.html` },
      [`${JAVA}owner/PetController.java`, `${JUNIT}owner/PetControllerTests.java`],
    ],
    'getter getNrOfSpecialties': [
      rename(`${JAVA}vet/Vet.java`, 'getNrOfSpecialties', 'getSpecialtyCount'),
      [`${PAGES}vets/vetList.html`, `${JUNIT}service/ClinicServiceTests.java`],
    ],
  },
};

const PROTO = 'protos/demo.proto';
const COPIES = under('src/', 'adservice/src/main currencyservice paymentservice', '/proto/demo.proto');
const generated = (go, python) => [
  ...under('src/', 'checkoutservice frontend productcatalogservice shippingservice', `/genproto/${go}.pb.go`),
  ...under('src/', 'emailservice recommendationservice', `/${python}.py`),
];
const OF_MESSAGES = [...COPIES, ...generated('demo', 'demo_pb2')];
const OF_SERVICES = [...OF_MESSAGES, ...generated('demo_grpc', 'demo_pb2_grpc')];
const [CHECKOUT, HANDLERS, RPC] = under('src/', 'checkoutservice/main frontend/handlers frontend/rpc', '.go');

const microservices = {
  repository: 'GoogleCloudPlatform/microservices-demo',
  commit: '34ffea9175946982c3088ed84994fe6019ad6e92',
  edits: {
    'field zip_code': [
      rename(PROTO, 'zip_code', 'postcode'),
      [...OF_MESSAGES, HANDLERS, 'src/emailservice/templates/confirmation.html'],
    ],
    'field price_usd': [
      rename(PROTO, 'price_usd', 'list_price'),
      [...OF_MESSAGES, CHECKOUT, HANDLERS, ...under('src/productcatalogservice/', 'catalog_loader.go products.json')],
    ],
    'field transaction_id': [
      rename(PROTO, 'transaction_id', 'receipt'),
      [...OF_MESSAGES, CHECKOUT, 'src/paymentservice/charge.js'],
    ],
    'message CreditCardInfo': [rename(PROTO, 'CreditCardInfo', 'Card'), [...OF_MESSAGES, CHECKOUT, HANDLERS]],
    'rpc ListProducts': [
      rename(PROTO, 'rpc ListProducts', 'rpc AllProducts'),
      [
        ...OF_SERVICES,
        RPC,
        ...under('src/productcatalogservice/', 'product_catalog.go product_catalog_test.go'),
        'src/recommendationservice/recommendation_server.py',
        'helm-chart/templates/productcatalogservice.yaml',
      ],
    ],
    'handler EmptyCart': [
      rename('src/cartservice/src/services/CartService.cs', ' EmptyCart(', ' ClearCart('),
      [CHECKOUT, RPC, 'src/cartservice/tests/CartServiceTests.cs'],
    ],
    'SHIPPING_SERVICE_ADDR in one reader': [
      rename(CHECKOUT, 'SHIPPING_SERVICE_ADDR', 'SHIPPING_ADDR'),
      [
        ...under('', 'helm-chart/templates kubernetes-manifests kustomize/base', '/checkoutservice.yaml'),
        'release/kubernetes-manifests.yaml',
      ],
    ],
    'REDIS_ADDR in a manifest': [
      rename('kubernetes-manifests/cartservice.yaml', 'REDIS_ADDR', 'CACHE_ADDR'),
      ['src/cartservice/src/Startup.cs'],
    ],
    'route /setCurrency': [
      rename('src/frontend/main.go', '/setCurrency', '/currency'),
      ['src/frontend/templates/header.html', 'src/loadgenerator/locustfile.py'],
    ],
    'template function renderMoney': [
      rename(HANDLERS, '"renderMoney"', '"money"'),
      under('src/frontend/templates/', 'cart home order product', '.html'),
    ],
  },
};

const EXTRAS = 'hc/front/templatetags/hc_extras.py';

const healthchecks = {
  repository: 'healthchecks/healthchecks',
  commit: '29b5ec251059034b79e0120e2ff0c3e35d7bd9f8',
  edits: {
    'URL name hc-transfer': [
      rename('hc/front/urls.py', '"hc-transfer"', '"hc-move"'),
      under('templates/front/', 'details transfer_modal', '.html'),
    ],
    'route clear_events/': [
      rename('hc/front/urls.py', '"clear_events/"', '"forget/"'),
      ['hc/front/tests/test_clear_events.py'],
    ],
    'filter hc_approx_duration': [
      rename(EXTRAS, 'def hc_approx_duration', 'def rough_duration'),
      under('templates/', 'emails/report-body-text emails/report-summary-html front/details_downtimes', '.html'),
    ],
    'tag absolute_site_logo_url': [
      rename(EXTRAS, 'absolute_site_logo_url', 'logo_url'),
      [
        'hc/front/tests/test_hc_extras.py',
        ...under('hc/integrations/', 'gotify/templates/gotify_form.html rocketchat/transport.py slack/transport.py'),
        'templates/emails/base.html',
      ],
    ],
    'template log_status_text.html': [
      { path: 'templates/front/log_status_text.html', moveTo: 'templates/front/status.html' },
      ['hc/front/views.py', 'templates/front/details.html'],
    ],
    'column api_check.manual_resume': [
      {
        path: 'hc/api/migrations/0124_edit.py',
        text: 'from django.db import migrations\n\n\nclass Migration(migrations.Migration):\n    dependencies = [("api", "0123_alter_channel_kind")]\n    operations = [migrations.RemoveField(model_name="check", name="manual_resume")]\n',
      },
      [
        ...under('hc/', 'api/models api/views front/views', '.py'),
        ...under('hc/api/tests/test_', 'create_check get_check ping smtpd update_check', '.py'),
        ...under('hc/front/tests/test_', 'copy details filtering_rules status_single', '.py'),
        ...under('templates/front/', 'filtering_rules_modal log_status_text', '.html'),
      ],
    ],
    'field last_notify_duration': [
      rename('hc/api/models.py', 'last_notify_duration', 'notify_time'),
      ['hc/api/admin.py', 'hc/api/tests/test_flip_model.py'],
    ],
    'setting TELEGRAM_BOT_NAME': [
      rename('hc/settings.py', /^TELEGRAM_BOT_NAME/gm, 'TELEGRAM_BOT'),
      under('hc/integrations/telegram/', 'views.py tests/test_add.py'),
    ],
    'PUSHOVER_EMERGENCY_EXPIRATION in its reader': [
      rename('hc/settings.py', '"PUSHOVER_EMERGENCY_EXPIRATION"', '"PUSHOVER_EXPIRY"'),
      ['docker/.env.example'],
    ],
    'WSGI module': [{ path: 'hc/wsgi.py', moveTo: 'hc/server.py' }, ['docker/uwsgi.ini', 'hc/settings.py']],
  },
};

export const APPLICATIONS = [fullStack, petclinic, microservices, healthchecks];
