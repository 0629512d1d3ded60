import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { EXAMPLES } from './describe.js';

const INTRODUCTION = `Stores LLM conversations without loss, and replays them in a form that the provider accepts.

Press **Authorize** and paste a team key, or the admin key for the admin routes. Start with \`POST /v1/turns\`: \
its example makes the thread \`demo\`, which the other examples use.`;

const PATH_PARAMETERS: Record<string, { description: string; example: string | number }> = {
  id: { description: 'The id.', example: 'demo' },
  streamId: { description: "The chat object's id.", example: 'reply-1' },
  seq: { description: "The message's number in its thread.", example: 1 },
  userId: { description: 'The `userId` that threads were created with.', example: 'user-1' },
  name: { description: "The job's name.", example: 'expire-chat-objects' },
  itemId: { description: "The item's id.", example: 'msg_tk2' },
};

export function createOpenApiDocument(app: INestApplication): OpenAPIObject {
  const config = new DocumentBuilder()
    .setTitle('Threadkeep')
    .setDescription(INTRODUCTION)
    .setVersion('1')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'key' })
    .addSecurityRequirements('bearer')
    .build();
  const document = SwaggerModule.createDocument(app, config, { operationIdFactory: (_controller, method) => method });
  const schemas = document.components?.schemas ?? {};
  for (const [name, example] of EXAMPLES) Object.assign(schemas[name] ?? {}, { example });
  for (const path of Object.values(document.paths)) {
    for (const operation of [path.get, path.post, path.put, path.patch, path.delete]) {
      for (const parameter of operation?.parameters ?? []) {
        if ('in' in parameter && parameter.in === 'path') Object.assign(parameter, PATH_PARAMETERS[parameter.name]);
      }
    }
  }
  return document;
}

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => createOpenApiDocument(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Threadkeep API',
    swaggerOptions: { validatorUrl: null, persistAuthorization: false },
  });
}
