import { ApiProperty } from '@nestjs/swagger';
import { ROLES, type Role } from '../../formats/message.js';
import { OR_NULL, Shows } from '../../http/describe.js';
import { Name, Prose } from '../../http/fields.js';
import { PageQuery } from '../../http/paging.js';

export class SearchQuery extends PageQuery {
  @Prose('Words that must all be in the message. Case, accents and punctuation are ignored.', { required: true })
  @ApiProperty({ example: 'parcel' })
  q!: string;
  @Name("Only in this user's threads.") userId?: string;
  @Name('Only in this thread.') threadId?: string;
}

export class SearchHitView {
  @Shows('string', "The thread's id.") threadId!: string;
  @Shows('string', "The thread's title.", OR_NULL) title!: string | null;
  @Shows('integer', "The message's number.") seq!: number;
  @Shows(ROLES, 'Who said it.') role!: Role;
  @Shows('time', 'When it was stored.') createdAt!: Date;
  @Shows('string', 'Plain text around the match, without markup.') snippet!: string;
}
