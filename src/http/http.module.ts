import { Global, Module } from '@nestjs/common';
import { APP_GUARD, APP_INTERCEPTOR, APP_PIPE, DiscoveryModule } from '@nestjs/core';
import { InputPipe } from './input.js';
import { LargeBodyInterceptor } from './large-body.interceptor.js';
import { NoQueryGuard } from './no-query.guard.js';
import { RequestLog, RequestLogInterceptor } from './request-log.js';
import { RouteInputsCheck } from './route-inputs.js';

@Global()
@Module({
  imports: [DiscoveryModule],
  providers: [
    RouteInputsCheck,
    RequestLog,
    { provide: APP_GUARD, useClass: NoQueryGuard },
    { provide: APP_INTERCEPTOR, useClass: RequestLogInterceptor },
    { provide: APP_INTERCEPTOR, useClass: LargeBodyInterceptor },
    { provide: APP_PIPE, useClass: InputPipe },
  ],
  exports: [RequestLog],
})
export class HttpModule {}
