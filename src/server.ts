import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AppModule } from './app.module.js';
import { Settings } from './config/settings.js';
import { StartError } from './config/start-error.js';
import { openDatabase } from './database/connect.js';
import { createAdapter } from './http/adapter.js';
import { allowBrowsers } from './http/cors.js';
import { serveOpenApi } from './http/openapi.js';
import { JsonLogger } from './observability/json-logger.js';
import { SCHEMA } from './schema.js';

export async function start(settings: Settings): Promise<NestFastifyApplication> {
  const warnings: string[] = [];
  const dataSource = await openDatabase(settings, SCHEMA, (warning) => warnings.push(warning));
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.on(settings, dataSource),
    createAdapter(settings),
    options,
  );
  app.useLogger(app.get(JsonLogger));
  for (const warning of warnings) app.get(JsonLogger).warn(warning);
  allowBrowsers(app, settings);
  serveOpenApi(app);
  await app.init();
  try {
    await app.getHttpAdapter().getInstance().listen({ host: settings.HOST, port: settings.PORT });
  } catch (error) {
    await app.close();
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? `port ${settings.PORT} is already in use; set PORT to another` : message;
    throw new StartError(`cannot listen on ${settings.HOST}:${settings.PORT} (HOST, PORT): ${cause}`);
  }
  return app;
}

/** Lets requests under way finish, closes streams and jobs, and then the database. */
export async function stop(app: NestFastifyApplication): Promise<void> {
  const server = app.getHttpServer();
  // Node closes only the connections that are idle at the moment of asking.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  // What is still under way by then, such as a piped or relayed stream, is cut off.
  const deadline = setTimeout(() => server.closeAllConnections(), app.get(Settings).SHUTDOWN_SECONDS * 1000);
  await app.close();
  clearInterval(sweep);
  clearTimeout(deadline);
}
