package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Wait;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.instances.Notice;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.turns.Round;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings together messages and waits that name the same content. Whichever comes second finds the other, since both
 * lock the name and correlation first. A message is only lent to its waiter: one that is not taken is passed on.
 */
@ApplicationScoped
public class Correlations {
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
                        update lockstep.message set instance_id = ?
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

    /** Gives a stored message to the instance that has waited longest for it, or else leaves it for the next to come. */
    @Nullable
    InstanceId assign(Round round, long message, String name, Address.Correlation content, Notice notice) {
        lock(name, content.value());
        // A waiter that has been lent a message for each of its waits needs no more, unless all others have too.
        InstanceId waiter = database.first(
                """
                select instance_id from (
                    select s.id, instance_id, row_number() over (partition by instance_id order by s.id) as nth
                    from lockstep.subscription s
                    where correlation = ? and name = ? and workflow = coalesce(?, workflow)) s
                order by nth <= (select count(*) from lockstep.message m
                                 where m.instance_id = s.instance_id and m.correlation = ? and m.name = ?), id
                limit 1
                """,
                row -> InstanceId.read(row, "instance_id"),
                content.value(),
                name,
                content.workflow(),
                content.value(),
                name);
        database.update("update lockstep.message set instance_id = ? where id = ?", waiter, message);
        if (waiter != null) {
            round.leave(waiter, notice);
        }
        return waiter;
    }

    /** Passes on the messages that were lent to an instance which no longer waits for them. */
    public void passOnUnwanted(Round round, Instance instance) {
        record Lent(long id, String name, Address.Correlation content) {}
        List<Lent> unwanted = database.list(
                """
                select id, name, correlation, workflow from lockstep.message m
                where instance_id = ? and correlation is not null
                  and not exists (select from lockstep.subscription s
                                  where (s.instance_id, s.name, s.correlation) = (m.instance_id, m.name, m.correlation))
                order by id
                """,
                row -> new Lent(
                        row.getLong(1), row.getString(2), new Address.Correlation(row.getString(3), row.getString(4))),
                instance.id());
        for (Lent lent : unwanted) {
            assign(round, lent.id(), lent.name(), lent.content(), Notice.MESSAGE);
            instance.addUnread(-1);
        }
    }

    private void lock(String name, String correlation) {
        database.lock("correlation:" + name + ":" + correlation);
    }
}
