package dev.lockstep.runtime.beans;

import dev.lockstep.api.Instance;
import dev.lockstep.api.Recipient;
import dev.lockstep.api.WorkflowException;
import dev.lockstep.api.Workflows;
import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.data.SqlErrors;
import dev.lockstep.runtime.engine.Engine;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.engine.Result;
import dev.lockstep.runtime.engine.Start;
import dev.lockstep.runtime.instances.InstanceView;
import dev.lockstep.runtime.messages.Delivery;
import dev.lockstep.runtime.turns.TryAgain;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wildfly.security.auth.server.SecurityDomain;

/** One archive's calls, put into the engine's terms. Nothing of the engine's own classes goes back to the caller. */
final class EngineWorkflows implements Workflows {
    private final Engine engine;
    private final TransactionSynchronizationRegistry transaction;
    private final String archive;
    private final Binder binder;

    EngineWorkflows(Engine engine, TransactionSynchronizationRegistry transaction, String archive, Binder binder) {
        this.engine = engine;
        this.transaction = transaction;
        this.archive = archive;
        this.binder = binder;
    }

    @Override
    public Instance start(String workflow, @Nullable String key, @Nullable Object input) {
        Map<String, @Nullable Object> given =
                input == null ? Map.of() : refusingBad(() -> Values.asMap(binder.toValue(input), "The input"));
        Start start = Start.of(Objects.requireNonNull(workflow, "workflow"), given, key, actor());
        return instance(Objects.requireNonNull(ask(() -> engine.start(start)).view()));
    }

    @Override
    public Optional<Instance> send(Recipient to, String name, @Nullable Object body, @Nullable String id) {
        Object value = refusingBad(() -> binder.toValue(body));
        Address address = address(Objects.requireNonNull(to, "to"));
        Objects.requireNonNull(name, "name");
        String actor = actor();
        Result result = ask(() -> engine.send(new Delivery(name, value, address, id, actor, null)));
        return Optional.ofNullable(result.view()).map(EngineWorkflows::instance);
    }

    /** The caller who is logged in, or else the archive. */
    private String actor() {
        SecurityDomain domain = SecurityDomain.getCurrent();
        if (domain == null || domain.getCurrentSecurityIdentity().isAnonymous()) {
            return archive;
        }
        return domain.getCurrentSecurityIdentity().getPrincipal().getName();
    }

    private Result ask(Supplier<Result> request) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(EngineWorkflows.class.getClassLoader());
        try {
            return request.get();
        } catch (Refusal refusal) {
            if (refusal.isPassing()) {
                doomTransaction();
            }
            throw translate(refusal);
        } catch (RuntimeException failure) {
            doomTransaction();
            if ((failure instanceof TryAgain ? failure : SqlErrors.translate(failure)) instanceof TryAgain passing) {
                throw translate(Refusal.unavailable(passing.getMessage(), false));
            }
            throw failure;
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    /** The request may be half recorded, so a caller that catches the exception must not commit. */
    private void doomTransaction() {
        if (transaction.getTransactionStatus() == Status.STATUS_ACTIVE) {
            transaction.setRollbackOnly();
        }
    }

    private static <T extends @Nullable Object> T refusingBad(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (BadValue e) {
            throw translate(Refusal.invalid(e));
        }
    }

    private static WorkflowException translate(Refusal refusal) {
        String message = refusal.getMessage();
        return switch (refusal.kind()) {
            case MALFORMED, FORBIDDEN, TOO_LARGE, INVALID -> new WorkflowException.Refused(message);
            case NOT_FOUND -> new WorkflowException.NotFound(message);
            case CONFLICT, STALE ->
                new WorkflowException.Conflict(
                        message, (String) refusal.members().get("instanceId"));
            case BUSY, INBOX_FULL, UNAVAILABLE -> new WorkflowException.Unavailable(message);
        };
    }

    private static Address address(Recipient to) {
        if (to instanceof Recipient.ById byId) {
            return new Address.Instance(byId.id());
        }
        if (to instanceof Recipient.ByKey byKey) {
            return new Address.Key(byKey.workflow(), byKey.key());
        }
        Recipient.ByCorrelation byCorrelation = (Recipient.ByCorrelation) to;
        return new Address.Correlation(byCorrelation.value(), byCorrelation.workflow());
    }

    private static Instance instance(InstanceView view) {
        var stored = view.instance();
        WorkflowError error = stored.error();
        return new Instance(
                stored.id().toString(),
                stored.workflow(),
                stored.key(),
                Instance.Status.valueOf(stored.status().name()),
                view.output(),
                error == null ? null : new Instance.Failure(error.type(), error.message(), error.data(), error.step()));
    }
}
