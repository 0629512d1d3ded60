import { Example, OR_NULL, Shows } from '../http/describe.js';
import { Flag, Moment, Name } from '../http/fields.js';
import { PageQuery } from '../http/paging.js';

@Example({ team: 'support', name: 'production' })
export class KeyInput {
  @Name("The team's name. A new name makes a new team.", { required: true }) team!: string;
  @Name('A label for the key.') name?: string;
  @Flag('The key may read, search and replay, but change nothing.') readOnly?: boolean;
  @Moment('When the key stops working. By default, never.') expiresAt?: string;
}

export class KeysQuery extends PageQuery {
  @Name("Only this team's keys.") team?: string;
}

export class KeyView {
  @Shows('string', 'The id by which the key is revoked.') id!: string;
  @Shows('string', "The team's name.") team!: string;
  @Shows('string', "The key's label.", OR_NULL) name!: string | null;
  @Shows('string', "The key's last four characters.") hint!: string;
  @Shows('boolean', 'Whether the key may only read.') readOnly!: boolean;
  @Shows('time', 'When it stops working.', OR_NULL) expiresAt!: Date | null;
  @Shows('time', 'When it, or a token of it, was last used, to the minute.', OR_NULL) lastUsedAt!: Date | null;
  @Shows('time', 'When it was made.') createdAt!: Date;
}

export class NewKeyView extends KeyView {
  @Shows('string', 'The key. Only its hash is stored, so it is shown this once.') key!: string;
}

export const keyView = (
  { id, name, hint, readOnly, expiresAt, lastUsedAt, createdAt }: Omit<KeyView, 'team'>,
  team: string,
): KeyView => ({ id, team, name, hint, readOnly, expiresAt, lastUsedAt, createdAt });
