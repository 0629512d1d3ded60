import { base } from '../../jest.config.js';

// The tests mostly wait, for timeouts and restarts, so two files run at once even on two cores.
export default {
  ...base,
  globalSetup: '<rootDir>/test/support/fresh-build.js',
  testMatch: ['<rootDir>/test/cluster/*.test.ts'],
  testTimeout: 180_000,
  maxWorkers: 2,
};
