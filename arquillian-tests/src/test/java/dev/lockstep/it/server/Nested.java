package dev.lockstep.it.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import java.util.concurrent.CyclicBarrier;

/** Holds one pooled instance for each level of its calls, until all callers are at the bottom. */
@Stateless
public class Nested {
    @Resource
    SessionContext context;

    public int descend(int depth, CyclicBarrier bottom) throws Exception {
        if (depth == 0) {
            bottom.await(30, SECONDS);
            return 0;
        }
        return 1 + context.getBusinessObject(Nested.class).descend(depth - 1, bottom);
    }
}
