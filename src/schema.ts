import { MIGRATIONS } from '../migrations/index.js';
import { AccessRecord } from './access-log/access-record.entity.js';
import { ApiKey } from './auth/api-key.entity.js';
import { Team } from './auth/team.entity.js';
import { CHAT_SESSION_ENTITIES } from './chat-sessions/chat-sessions.module.js';
import type { Schema } from './database/connect.js';
import { WaitingThread } from './gateway/threads/waiting-thread.entity.js';
import { HISTORY_ENTITIES } from './history/history.module.js';
import { Hold } from './holds/hold.entity.js';
import { JobRun } from './maintenance/job-run.entity.js';
import { MEDIA_ENTITIES } from './media/media.module.js';
import { UserToken } from './tokens/user-token.entity.js';

export const SCHEMA: Schema = {
  entities: [
    Team,
    ApiKey,
    UserToken,
    AccessRecord,
    Hold,
    JobRun,
    WaitingThread,
    ...MEDIA_ENTITIES,
    ...HISTORY_ENTITIES,
    ...CHAT_SESSION_ENTITIES,
  ],
  migrations: MIGRATIONS,
};
