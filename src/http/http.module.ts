import { Global, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, APP_PIPE, DiscoveryModule } from '@nestjs/core';
import { FairQueue } from './fair-queue.js';
import { InputPipe } from './input.js';
import { NoQueryGuard } from './no-query.guard.js';
import { ProblemFilter } from './problem.filter.js';
import { QueueInterceptor } from './queue.interceptor.js';
import { RefusalShapes } from './refusal-shapes.js';
import { RequestLog } from './request-log.js';
import { RouteInputsCheck } from './route-inputs.js';

@Global()
@Module({
  imports: [DiscoveryModule],
  providers: [
    RouteInputsCheck,
    RequestLog,
    FairQueue,
    RefusalShapes,
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_GUARD, useClass: NoQueryGuard },
    { provide: APP_INTERCEPTOR, useClass: QueueInterceptor },
    { provide: APP_PIPE, useClass: InputPipe },
  ],
  exports: [RequestLog, FairQueue, RefusalShapes],
})
export class HttpModule {}
