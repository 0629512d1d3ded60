// Runs the SQL on standard input in the database that the environment names, embedded or not, and migrates nothing.
import { text } from 'node:stream/consumers';
import opening from '../../dist/ormconfig.js';

const dataSource = await (await opening).initialize();
await dataSource.query(await text(process.stdin));
await dataSource.destroy();
