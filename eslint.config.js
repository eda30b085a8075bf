const js = require('@eslint/js')
const stylistic = require('@stylistic/eslint-plugin')
const globals = require('globals')

const PAGE = 'sapwood/debug/dashboard/page/**'

module.exports = [
  { ignores: ['.venv', 'dist', 'site'] },
  js.configs.recommended,
  { rules: { 'eqeqeq': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: [PAGE], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: [`${PAGE}/*.js`], languageOptions: { sourceType: 'module', globals: globals.browser } },
  {
    files: ['sapwood/bridge/**/*.js', 'tests/server/**/*.js'],
    plugins: { style: stylistic },
    rules: {
      'style/indent': ['error', 2],
      'style/max-len': ['error', 120],
      'style/quotes': ['error', 'single', { avoidEscape: true }],
      'style/semi': ['error', 'never']
    }
  }
]
