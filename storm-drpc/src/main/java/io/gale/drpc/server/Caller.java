package io.gale.drpc.server;

import org.apache.storm.generated.DRPCExecutionException;

/** Whoever waits for one request. The broker calls one method once, holding its lock, so neither may block. */
interface Caller {
    void answer(String result);

    void fail(DRPCExecutionException failure);
}
