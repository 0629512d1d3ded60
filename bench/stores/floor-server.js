// The least that a store behind HTTP can do: one statement a request, no key, no validation, no parsing.
import http from 'node:http';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.argv[2], idleTimeoutMillis: 0 });
await pool.query('CREATE TABLE messages (thread text, id bigserial, body text NOT NULL, PRIMARY KEY (thread, id))');

const INSERT = 'INSERT INTO messages (thread, body) VALUES ($1, $2)';
const SQL = {
  create: 'INSERT INTO messages (thread, body) SELECT $1, value FROM json_array_elements($2)',
  append: INSERT,
  turn: `WITH added AS (${INSERT} RETURNING id, body)
    SELECT body FROM (SELECT id, body FROM messages WHERE thread = $1 UNION ALL TABLE added) AS log ORDER BY id`,
};

const server = http.createServer((request, response) => {
  const [, action, thread] = request.url.split('/');
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', async () => {
    const { rows } = await pool.query(SQL[action], [thread, Buffer.concat(chunks).toString()]);
    response.end(`[${rows.map(({ body }) => body).join()}]`);
  });
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
