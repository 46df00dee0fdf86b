package dev.lockstep.runtime.turns;

import dev.lockstep.core.interpreter.Unit;
import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.instances.InstanceId;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens {@link Round}s. */
@ApplicationScoped
public class Rounds {
    @Inject
    Services services;

    @Inject
    Transactions transactions;

    /** In a transaction of its own. It has committed when this returns, and the caller must {@link Round#announce} it. */
    public Round inNew(Terms terms, Consumer<Round> work) throws RoundFailed {
        Round round = new Round(services, terms);
        AtomicBoolean committing = new AtomicBoolean();
        Supplier<Round> whole = () -> {
            if (terms.hasSnapshot()) {
                services.database.execute(
                        terms.isolation() == Unit.Isolation.SERIALIZABLE
                                ? "set transaction isolation level serializable"
                                : "set transaction isolation level repeatable read");
            }
            work.accept(round);
            round.finish();
            committing.set(true);
            return round;
        };
        try {
            return terms.unit() == null
                    ? transactions.inNew(whole)
                    : transactions.inNew(Duration.between(Instant.now(), terms.deadline()), whole);
        } catch (RuntimeException | Error failure) {
            // A round that lost a race may have seen half of the winner's work, so its failure says nothing.
            boolean lost = !committing.get() && !(failure instanceof Stale) && round.wasOvertaken();
            throw new RoundFailed(lost ? new Stale() : failure, committing.get());
        }
    }

    /** One turn of an instance that the caller has claimed. Null if another transaction holds it. */
    @Nullable
    Turn onInstance(InstanceId id, Terms terms, Consumer<Turn> work) throws RoundFailed {
        AtomicReference<@Nullable Turn> taken = new AtomicReference<>();
        Round round = inNew(terms, open -> {
            Turn turn = open.tryLock(id);
            if (turn != null) {
                taken.set(turn);
                work.accept(turn);
            } else {
                open.forgetIfGone(id);
            }
        });
        round.announce(Set.of(id));
        return taken.get();
    }

    /**
     * In the transaction that is open. A {@link Refusal} that is not passing leaves that
     * transaction usable. After any other exception it must be rolled back.
     */
    public <T> T inCurrent(Terms terms, Function<Round, T> work) {
        Round round = new Round(services, terms);
        transactions.afterCommit(() -> round.announce(Set.of()));
        T result;
        try {
            result = work.apply(round);
        } catch (Refusal refusal) {
            // The transaction goes on to commit, so the notices that were taken with an instance's lock must count.
            if (!refusal.isPassing()) {
                round.finish();
            }
            throw refusal;
        }
        round.finish();
        return result;
    }
}
