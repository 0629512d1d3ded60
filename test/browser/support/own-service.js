import { emptyDatabase, Service } from '../../support/service.js';
import { launchChromium, VIEWPORT } from './chromium.js';

/** For scripts, which run outside jest: gives `use` a team on a new service, and a page. */
export async function withOwnService(use) {
  const browser = await launchChromium();
  const database = await emptyDatabase();
  const service = new Service(database.settings);
  try {
    await service.start();
    await use(await service.admin.newTeam({ team: 'support' }), await browser.newPage({ viewport: VIEWPORT }));
  } finally {
    await browser.close();
    await service.stop();
    await database.drop();
  }
}
