import requireFreshBuild from './fresh-build.js';
import { emptyDatabase, Service } from './service.js';

/** Starts one service for all test files, since a first start on the embedded database takes seconds. */
export default async function () {
  requireFreshBuild();
  const database = await emptyDatabase();
  const service = await new Service({ ...database.settings, RATE_LIMIT_PER_MINUTE: 0, LOG_LEVEL: 'error' }).start();
  process.env.TEST_SERVICE_URL = service.url;
  process.env.TEST_ADMIN_KEY = service.admin.key;
  globalThis.shared = { service, database };
}
