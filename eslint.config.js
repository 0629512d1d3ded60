import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const NO_FORWARD_REF = { name: '@nestjs/common', importNames: ['forwardRef'], message: 'Imports point one way.' };
const NO_NEST_INTERNALS = { regex: '^@nestjs/[^/]+/', message: "Use what Nest's packages export at their top." };

/** `@Body('name')`, or a type that is written in place. The start refuses a class that declares no fields. */
const INPUT = 'Decorator[expression.callee.name=/^(Body|Query)$/]';
const NO_UNCHECKED_INPUT = {
  selector: `${INPUT}[expression.arguments.length>0], [typeAnnotation.typeAnnotation.type!='TSTypeReference'] > ${INPUT}`,
  message: 'A body or query is one DTO, declared with the decorators of http/fields.ts. A raw body comes by @Req().',
};

/** Files under `folders` may not import from `others`, nor the named packages. */
const keepOut = (folders, others, packages = []) => ({
  files: folders.map((folder) => `src/${folder}/**/*.ts`),
  rules: {
    'no-restricted-imports': [
      'error',
      {
        paths: [NO_FORWARD_REF],
        patterns: [
          NO_NEST_INTERNALS,
          { regex: `^(\\.\\./)+(${others.join('|')})/`, message: 'Imports point one way; see docs/architecture.md.' },
          ...packages.map((regex) => ({ regex, message: 'This code stays free of the framework and the database.' })),
        ],
      },
    ],
  },
});

/** No other feature imports these. Those that must join in do so through hooks. */
const TOPMOST = ['gateway', 'tokens', 'holds', 'redaction', 'ui-messages'];
const FEATURES = [...TOPMOST, 'media', 'history', 'branches', 'replay', 'chat-sessions', 'conversations', 'console'];
const PLUMBING = ['access-log', 'auth', 'config', 'database', 'health', 'http', 'maintenance', 'observability'];
const FRAMEWORKS = ['^@nestjs/', '^typeorm', '^pg$', '^fastify'];

export default defineConfig(
  { ignores: ['dist', 'data', 'coverage', '**/node_modules'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['src/**/*.ts', 'migrations/*.ts', 'ormconfig.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'no-restricted-imports': ['error', { paths: [NO_FORWARD_REF], patterns: [NO_NEST_INTERNALS] }],
      'no-restricted-syntax': ['error', NO_UNCHECKED_INPUT],
    },
  },
  keepOut(PLUMBING, FEATURES),
  keepOut(
    ['config', 'database', 'http', 'observability'],
    [...FEATURES, 'access-log', 'auth', 'health', 'maintenance'],
  ),
  keepOut(
    ['media'],
    FEATURES.filter((feature) => feature !== 'media'),
  ),
  // It has a folder `branches` of its own, for their rows, which is one level nearer than the module.
  keepOut(['history'], [...TOPMOST, '\\.\\./branches', 'replay', 'chat-sessions', 'conversations', 'console']),
  keepOut(['branches'], [...TOPMOST, 'replay', 'chat-sessions', 'conversations', 'console']),
  keepOut(['replay'], [...TOPMOST, 'chat-sessions', 'conversations', 'console']),
  keepOut(['chat-sessions'], [...TOPMOST, 'replay', 'conversations', 'console']),
  keepOut(['conversations', 'console'], TOPMOST),
  keepOut(['auth'], [...FEATURES, 'access-log']),
  keepOut(['formats'], [...FEATURES, ...PLUMBING], FRAMEWORKS),
  // The nearer `media` is the replay's own folder.
  keepOut(['replay/steps'], [...FEATURES.filter((name) => name !== 'media'), '\\.\\./media', ...PLUMBING], FRAMEWORKS),
  keepOut(['json', 'client'], [...FEATURES, ...PLUMBING, 'formats'], FRAMEWORKS),
);
