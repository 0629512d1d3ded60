import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { emptyDatabase } from './support/service.js';

test('the migrations give the schema that the entities describe', async () => {
  const database = await emptyDatabase();
  const typeorm = async (command) => {
    const args = ['node_modules/typeorm/cli.js', '-d', 'dist/ormconfig.js', command];
    return (await promisify(execFile)(process.execPath, args, { env: database.settings })).stdout;
  };
  try {
    expect(await typeorm('schema:log')).toMatch(/CREATE TABLE "threads"/);
    await typeorm('migration:run');
    expect(await typeorm('schema:log')).toMatch(/schema is up to date/);
  } finally {
    await database.drop();
  }
});
