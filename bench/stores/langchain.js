import { PostgresChatMessageHistory } from '@langchain/community/stores/message/postgres';
import { coerceMessageLikeToMessage } from '@langchain/core/messages';
import pg from 'pg';

export const toLangChain = (message) => coerceMessageLikeToMessage({ ...message, content: message.content ?? '' });

export async function open(url) {
  const pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 0 });
  const histories = new Map();
  const append = (id, message) => histories.get(id).addMessage(toLangChain(message));
  await new PostgresChatMessageHistory({ pool, sessionId: '' }).ensureTable();
  // It makes no index for its own query. Anyone who ran it for long would add this one.
  await pool.query('CREATE INDEX ON langchain_chat_histories (session_id, id)');
  return {
    async create(sessionId, messages) {
      histories.set(sessionId, new PostgresChatMessageHistory({ pool, sessionId }));
      await histories.get(sessionId).ensureTable();
      for (const message of messages) await append(sessionId, message);
    },
    append,
    load: (id) => histories.get(id).getMessages(),
    close: () => pool.end(),
  };
}
