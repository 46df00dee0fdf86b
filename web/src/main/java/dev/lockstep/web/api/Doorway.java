package dev.lockstep.web.api;

import dev.lockstep.core.values.Json;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.messaging.Incoming;
import dev.lockstep.runtime.node.Node;
import dev.lockstep.runtime.node.Settings;
import dev.lockstep.runtime.timers.Threads;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.servlet.ServletExtension;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.handlers.ServletRequestContext;
import io.undertow.util.Headers;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import jakarta.ws.rs.core.MediaType;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Meets each call on the network's thread, before it joins the queue for a worker. It answers the health check there,
 * so that this works when every worker is stuck, and turns away what the node has no room for.
 */
public class Doorway implements ServletExtension {
    /** A call with {@code ?wait=} holds no thread, so many more of those fit. */
    private static final int MOST_WATCHERS = 10_000;

    private static final Pattern ONE_INSTANCE = Pattern.compile("/api/instances/[^/]+");

    /** The bytes of large bodies being worked on. Parsed, a body can take many times its size. */
    private static final Semaphore BODY_BYTES = new Semaphore((int) Math.min(
            Integer.MAX_VALUE, Math.max(Incoming.LARGEST, Runtime.getRuntime().maxMemory() / 40)));

    private final AtomicInteger calls = new AtomicInteger();
    private final AtomicInteger watchers = new AtomicInteger();

    /** Undertow makes the doorway before there are any beans, so this passes them on. It has started before any call. */
    @WebListener
    public static class Beans implements ServletContextListener {
        @Inject
        Node node;

        @Inject
        Threads threads;

        @Inject
        Settings settings;

        @Override
        public void contextInitialized(ServletContextEvent event) {
            event.getServletContext().setAttribute(Beans.class.getName(), this);
        }
    }

    @Override
    public void handleDeployment(DeploymentInfo deployment, ServletContext context) {
        deployment.addInitialHandlerChainWrapper(next ->
                exchange -> meet(exchange, (Beans) context.getAttribute(Beans.class.getName()), next));
    }

    /** Makes room for the body of the call that this thread serves, until that is answered. */
    static void admitLargeBody() {
        HttpServerExchange exchange = ServletRequestContext.requireCurrent().getExchange();
        long stated = exchange.getRequestContentLength();
        int bytes = (int) (stated < 0 ? Incoming.LARGEST : Math.min(stated, Incoming.LARGEST));
        if (!BODY_BYTES.tryAcquire(bytes)) {
            throw Refusal.unavailable("it is working on too many large bodies", false);
        }
        whenOver(exchange, () -> BODY_BYTES.release(bytes));
    }

    private void meet(HttpServerExchange exchange, Beans beans, HttpHandler next) throws Exception {
        if (exchange.getRelativePath().equals("/api/health")) {
            boolean ready = beans.node.isReady();
            answer(exchange, ready ? 200 : 503, MediaType.APPLICATION_JSON, Map.of("status", ready ? "up" : "down"));
            return;
        }
        if (beans.threads.isStopping()) {
            turnAway(exchange, "this node is stopping");
            return;
        }
        boolean watches = exchange.getQueryParameters().containsKey("wait")
                && exchange.getRequestMethod().equalToString("GET")
                && ONE_INSTANCE.matcher(exchange.getRelativePath()).matches();
        AtomicInteger count = watches ? watchers : calls;
        if (count.incrementAndGet() > (watches ? MOST_WATCHERS : beans.settings.mostCalls())) {
            count.decrementAndGet();
            turnAway(exchange, "too many calls are waiting");
            return;
        }
        whenOver(exchange, count::decrementAndGet);
        next.handleRequest(exchange);
    }

    private static void whenOver(HttpServerExchange exchange, Runnable action) {
        exchange.addExchangeCompleteListener((over, next) -> {
            action.run();
            next.proceed();
        });
    }

    private static void turnAway(HttpServerExchange exchange, String reason) {
        answer(
                exchange,
                503,
                Problems.MEDIA_TYPE,
                Refusal.unavailable(reason, false).toProblem());
    }

    private static void answer(HttpServerExchange exchange, int status, String type, Object document) {
        exchange.setStatusCode(status).getResponseHeaders().put(Headers.CONTENT_TYPE, type);
        if (status == 503) {
            exchange.getResponseHeaders().put(Headers.RETRY_AFTER, 1);
        }
        exchange.getResponseSender().send(ByteBuffer.wrap(Json.bytes(document)));
    }
}
