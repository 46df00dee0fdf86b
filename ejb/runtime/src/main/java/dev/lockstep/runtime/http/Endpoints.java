package dev.lockstep.runtime.http;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.core.values.Spelling;
import dev.lockstep.core.values.Values;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Serves {@code http} steps. No thread waits for an answer. */
@ApplicationScoped
public class Endpoints {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private Map<String, Supplier<Endpoint>> endpoints = Map.of();
    private @Nullable HttpClient client;

    public Endpoints() {}

    Endpoints(Map<String, Supplier<Endpoint>> endpoints) {
        this.endpoints = endpoints;
    }

    @PostConstruct
    void configure() {
        var config = ConfigProvider.getConfig(Endpoints.class.getClassLoader());
        endpoints = Endpoint.all(
                config.getPropertyNames(),
                name -> config.getOptionalValue(name, String.class).orElse(null));
    }

    /** Being told of the start makes the bean, so a bad setting is reported then, and not at the first step. */
    void checkAtStart(@Observes Startup startup) {}

    public Set<String> names() {
        return endpoints.keySet();
    }

    /**
     * Yields {@code {status, headers, body}}. Fails with a {@link StepError}: harmless when the outcome is known, and
     * dooming when the endpoint may have done the work. Cancelling the future aborts the exchange.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Each callback only completes or cancels the other future.
    public CompletableFuture<@Nullable Object> call(Wait.Http request) {
        HttpRequest built;
        try {
            built = Requests.build(endpoint(request.endpoint()), request);
        } catch (BadValue e) {
            return CompletableFuture.failedFuture(StepError.harmless(failed(String.valueOf(e.getMessage()))));
        }
        CompletableFuture<@Nullable Object> outcome = new CompletableFuture<>();
        CompletableFuture<HttpResponse<byte[]>> exchange = client().sendAsync(built, head -> new LimitedBody());
        // The client's own timeout ends with the headers, so a body that trickles in would never be cut off.
        exchange.copy()
                .orTimeout(TimeUnit.NANOSECONDS.convert(request.timeout()), TimeUnit.NANOSECONDS)
                .thenApply(response -> Responses.valueOf(request, response))
                .whenComplete((value, failure) -> {
                    if (failure == null) {
                        outcome.complete(value);
                    } else {
                        outcome.completeExceptionally(explain(request, failure));
                    }
                });
        outcome.whenComplete((value, failure) -> exchange.cancel(true));
        return outcome;
    }

    static WorkflowError failed(String message) {
        return WorkflowError.of("http.failed", message);
    }

    private Endpoint endpoint(String name) {
        Supplier<Endpoint> endpoint = endpoints.get(name);
        if (endpoint == null) {
            throw new BadValue("This server has no endpoint " + Values.quote(name) + "."
                    + Spelling.suggest(name, names()) + " Name one with --endpoint NAME=URL.");
        }
        return endpoint.get();
    }

    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .connectTimeout(CONNECT_TIMEOUT)
                    .build();
        }
        return client;
    }

    /** The base URL may hold a secret, so errors name the endpoint instead. */
    private static StepError explain(Wait.Http request, Throwable failure) {
        String endpoint = "Endpoint '" + request.endpoint() + "'";
        Throwable named =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        for (Throwable cause = named; cause != null; cause = cause.getCause()) {
            if (cause instanceof StepError error) {
                return error;
            }
            if (cause instanceof TimeoutException) {
                return StepError.dooming(WorkflowError.of(
                        "timeout", endpoint + " did not answer within " + Durations.format(request.timeout()) + "."));
            }
            if (cause instanceof BadValue) {
                return StepError.dooming(
                        failed(endpoint + " gave an answer that cannot be taken. " + cause.getMessage()));
            }
            if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
                return StepError.harmless(
                        failed(endpoint + " cannot be reached: it takes no connection, or its host is unknown."));
            }
            if (cause instanceof CertificateException) {
                return StepError.harmless(
                        failed(endpoint + " has a certificate that is not trusted: " + cause.getMessage()));
            }
        }
        return StepError.dooming(failed(endpoint + " gave no whole answer: " + named));
    }
}
