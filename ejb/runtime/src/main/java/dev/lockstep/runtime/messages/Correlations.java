package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.timers.Chore;
import dev.lockstep.runtime.turns.Round;
import dev.lockstep.runtime.turns.Rounds;
import dev.lockstep.runtime.turns.Terms;
import dev.lockstep.runtime.turns.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings together messages and waits that name the same content. Whichever comes second finds the other, since both
 * lock the name and correlation first. A message is only lent to its waiter: one that is not taken is passed on.
 */
@ApplicationScoped
public class Correlations implements Chore {
    private static final int ROUTED_AT_ONCE = 5000;

    private record Stored(long id, String name, Address.Correlation content) {
        static Stored read(ResultSet row) throws SQLException {
            return new Stored(
                    row.getLong(1), row.getString(2), new Address.Correlation(row.getString(3), row.getString(4)));
        }
    }

    @Inject
    Rounds rounds;

    @Inject
    Transactions transactions;

    @Inject
    Database database;

    /** Yields whether a message was there already, and is now in the instance's inbox. */
    public boolean open(Instance instance, Wait.Receive wait) {
        String correlation = Objects.requireNonNull(wait.correlation());
        lock(wait.name(), correlation);
        return database.update(
                        """
                        with subscribed as (
                            insert into lockstep.subscription (instance_id, wait_id, workflow, name, correlation)
                            values (?, ?, ?, ?, ?))
                        update lockstep.message set instance_id = ?, unrouted = false
                        where id = (select id from lockstep.message
                                    where instance_id is null and correlation = ? and name = ?
                                      and (workflow is null or workflow = ?)
                                    order by id limit 1 for update)
                        """,
                        instance.id(),
                        wait.id(),
                        instance.workflow(),
                        wait.name(),
                        correlation,
                        instance.id(),
                        correlation,
                        wait.name(),
                        instance.workflow())
                == 1;
    }

    public void close(InstanceId instance, long waitId) {
        database.update("delete from lockstep.subscription where instance_id = ? and wait_id = ?", instance, waitId);
    }

    public void closeAll(InstanceId instance) {
        database.update("delete from lockstep.subscription where instance_id = ?", instance);
    }

    /**
     * Lends a stored message to the instance that has waited longest and has a wait free for it, or else leaves it for
     * the next to come. A round with a snapshot cannot see who has begun to wait, and leaves that to {@link #run}.
     */
    @Nullable
    InstanceId assign(Round round, long message, String name, Address.Correlation content, Notice notice) {
        lock(name, content.value());
        boolean later = round.terms().hasSnapshot()
                || database.exists(
                        "select from lockstep.message where unrouted and id < ? and name = ? and correlation = ?",
                        message,
                        name,
                        content.value());
        InstanceId waiter = later ? null : freeWaiter(name, content);
        database.update(
                "update lockstep.message set instance_id = ?, unrouted = ? where id = ?", waiter, later, message);
        if (waiter != null) {
            round.leave(waiter, notice);
        }
        return waiter;
    }

    /** Passes on the messages that were lent to an instance which no longer waits for them. */
    public void passOnUnwanted(Round round, Instance instance) {
        List<Stored> unwanted = database.list("""
                select id, name, correlation, workflow from lockstep.message m
                where instance_id = ? and correlation is not null
                  and not exists (select from lockstep.subscription s
                                  where (s.instance_id, s.name, s.correlation) = (m.instance_id, m.name, m.correlation))
                order by id
                """, Stored::read, instance.id());
        for (Stored lent : unwanted) {
            assign(round, lent.id(), lent.name(), lent.content(), Notice.MESSAGE);
            instance.addUnread(-1);
        }
    }

    /** Finds waiters for the messages whose senders could not. */
    @Override
    public void run() {
        List<Stored> unrouted = database.list(
                "select id, name, correlation, workflow from lockstep.message where unrouted order by id limit ?",
                Stored::read,
                ROUTED_AT_ONCE);
        for (Stored message : unrouted) {
            transactions.inNew(() -> rounds.inCurrent(Terms.of(Terms.Mode.RECORD), round -> {
                lock(message.name(), message.content().value());
                boolean still = database.exists("select from lockstep.message where id = ? and unrouted", message.id());
                return still && assign(round, message.id(), message.name(), message.content(), Notice.MESSAGE) != null;
            }));
        }
    }

    private @Nullable InstanceId freeWaiter(String name, Address.Correlation content) {
        return database.first(
                """
                select instance_id from (
                    select s.id, instance_id, row_number() over (partition by instance_id order by s.id) as nth
                    from lockstep.subscription s
                    where correlation = ? and name = ? and workflow = coalesce(?, workflow)
                    order by s.id offset 0) s
                where nth > (select count(*) from lockstep.message m
                             where m.instance_id = s.instance_id and m.correlation = ? and m.name = ?)
                order by id limit 1
                """,
                row -> InstanceId.read(row, "instance_id"),
                content.value(),
                name,
                content.workflow(),
                content.value(),
                name);
    }

    private void lock(String name, String correlation) {
        database.lock("correlation:" + name + ":" + correlation);
    }
}
