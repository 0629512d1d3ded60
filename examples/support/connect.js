import { ConnectionError, Threadkeep, ThreadkeepError } from 'threadkeep/client';

function quit(message) {
  console.error(message);
  process.exit(1);
}

/** A client for THREADKEEP_URL and THREADKEEP_KEY, or an exit that says what is missing. */
export async function connect() {
  const { THREADKEEP_KEY: key, THREADKEEP_URL: url } = process.env;
  if (!key)
    quit('THREADKEEP_KEY is not set. Paste the `export THREADKEEP_KEY=…` line that the first `npm start` printed.');
  const options = { key, url: url || undefined };
  try {
    await new Threadkeep({ ...options, retries: 0 }).get('/v1/team');
  } catch (error) {
    if (error instanceof ConnectionError) quit(`${error.message}\nRun \`npm start\`, or set THREADKEEP_URL.`);
    if (error instanceof ThreadkeepError) quit(`Threadkeep refused THREADKEEP_KEY: ${error.message}`);
    quit(`Check THREADKEEP_URL and THREADKEEP_KEY: ${error.message}`);
  }
  return new Threadkeep(options);
}
