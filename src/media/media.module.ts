import { Module } from '@nestjs/common';
import { AnswerHook } from './answer.hook.js';
import { References } from './cutting/references.js';
import { Decoder } from './decoding/decoder.js';
import { MediaSecret, Rendition, StoredFile } from './files/file.entity.js';
import { FilesRepository } from './files/files.repository.js';
import { MediaIntake } from './media.intake.js';
import { MediaOutput } from './media.output.js';

export const MEDIA_ENTITIES = [StoredFile, Rendition, MediaSecret];

@Module({
  providers: [MediaIntake, MediaOutput, AnswerHook, References, Decoder, FilesRepository],
  exports: [MediaIntake, MediaOutput],
})
export class MediaModule {}
