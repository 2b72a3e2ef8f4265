import { testUses } from '../support/resolved.js';

const FORWARDS = {
  'the whole module': (from) => `module.exports = require('${from}');`,
  'the whole module, through a variable': (from) => `const all = require('${from}');\nmodule.exports = all;`,
  'a chain of assignments': (from) => `exports = module.exports = require('${from}');`,
  'a chain that ends in exports': (from) => `module.exports = exports = require('${from}');`,
  'one member': (from) => `exports.rate = require('${from}').rate;`,
  'a destructured name': (from) => `const { rate } = require('${from}');\nmodule.exports = { rate };`,
  'a destructured name, assigned': (from) => `const { rate } = require('${from}');\nmodule.exports.rate = rate;`,
  'a member in an object': (from) => `module.exports = { rate: require('${from}').rate };`,
  'a spread call': (from) => `module.exports = { ...require('${from}') };`,
  'a spread variable': (from) => `const all = require('${from}');\nmodule.exports = { ...all, own() {} };`,
  'an object in a variable': (from) => `const api = { ...require('${from}') };\nmodule.exports = api;`,
  'a frozen object': (from) => `module.exports = Object.freeze({ ...require('${from}') });`,
  'Object.assign to exports': (from) => `Object.assign(exports, require('node:os'), require('${from}'));`,
  'Object.assign of a variable': (from) => `const all = require('${from}');\nObject.assign(module.exports, all);`,
  'Object.assign of an object': (from) => `const { rate } = require('${from}');\nObject.assign(exports, { rate });`,
  'Object.assign to a new object': (from) => `module.exports = Object.assign({}, require('${from}'));`,
  'a compiled export of all': (from) => `tslib_1.__exportStar(require('${from}'), exports);`,
  'a compiled export of one': (from) =>
    `var a_1 = require('${from}');\nObject.defineProperty(exports, 'rate', { enumerable: true, get: function () { return a_1.rate; } });`,
  'a loop over the keys': (from) =>
    `var _a = require('${from}');\nObject.keys(_a).forEach(function (key) { exports[key] = _a[key]; });`,
};

for (const [form, forward] of Object.entries(FORWARDS)) {
  testUses(
    `a CommonJS export is found through two modules that forward it by ${form}`,
    {
      'tax.js': 'exports.rate = function () {};',
      'inner.js': forward('./tax'),
      'outer.js': forward('./inner'),
      'use.js': `
        const { rate } = require('./outer');
        const all = require('./outer');
        function byName() { rate(); }
        function byMember() { all.rate(); }`,
      'use.mjs': `
        import all, { rate } from './outer.js';
        function byName() { rate(); }
        function byMember() { all.rate(); }`,
    },
    { 'tax.js#rate': ['use.js#byMember', 'use.js#byName', 'use.mjs#byMember', 'use.mjs#byName'], '?rate': [] },
  );
}

testUses(
  'a function or class that is a whole module is found through modules that forward it',
  {
    'price.js': 'module.exports = function price() {};',
    'cart.js': 'class Cart { total() {} static empty() {} }\nmodule.exports = Cart;',
    'a/price.js': "module.exports = require('../price');",
    'a/cart.js': "module.exports = require('../cart');",
    'b/price.js': "module.exports = require('../a/price');",
    'b/cart.js': "module.exports = require('../a/cart');",
    'index.js': "exports.price = require('./b/price');\nexports.Cart = require('./b/cart');",
    'use.js': `
      const price = require('./b/price');
      const Cart = require('./b/cart');
      const shop = require('./index');
      function direct() { price(); new Cart().total(); Cart.empty(); }
      function nested() { shop.price(); new shop.Cart().total(); }
      function handed() { [].map(price); }
      class Basket extends Cart { sum() { this.total(); } }`,
    'use.mjs': `
      import price from './b/price.js';
      function imported() { price(); }`,
  },
  {
    'price.js#price': ['use.js#direct', 'use.js#nested', 'use.js#handed references', 'use.mjs#imported'],
    'cart.js#Cart.total': ['use.js#direct', 'use.js#nested', 'use.js#Basket.sum'],
    'cart.js#Cart.empty': ['use.js#direct'],
  },
);

testUses(
  'modules that forward each other lead nowhere',
  {
    'a.js': "module.exports = require('./b');",
    'b.js': "module.exports = require('./a');",
    'use.js': "const a = require('./a');\nfunction run() { a(); a.gone(); }",
  },
  { '?gone': ['use.js#run'] },
);
