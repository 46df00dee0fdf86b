package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Message;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.ValueCodec;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.runtime.instances.Errors;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stored, unread messages. */
@ApplicationScoped
public class MessageStore {
    /** Enough of a message to choose it by. */
    record Envelope(long id, String name, @Nullable String correlation) {}

    @Inject
    Database database;

    public void store(InstanceId instance, Mail mail) {
        insert(mail, instance, null, null, null, null);
    }

    void storeEarly(Address.Key key, Mail mail, Instant until) {
        insert(mail, null, key.workflow(), key.key(), null, until);
    }

    long storeByContent(Address.Correlation content, Mail mail, Instant until) {
        return insert(mail, null, content.workflow(), null, content.value(), until);
    }

    /** Gives a new instance the messages that came for its key before it. Yields how many. */
    public int adoptEarly(String workflow, String key, InstanceId instance) {
        return database.update(
                "update lockstep.message set instance_id = ? where instance_id is null and workflow = ? and key = ?",
                instance,
                workflow,
                key);
    }

    /** Oldest first. */
    List<Envelope> envelopes(InstanceId instance, Collection<String> names, long after, int limit) {
        return database.list(
                """
                select id, name, correlation from lockstep.message
                where instance_id = ? and id > ? and name = any (?) order by id limit ?
                """,
                row -> new Envelope(row.getLong(1), row.getString(2), row.getString(3)),
                instance,
                after,
                names.toArray(String[]::new),
                limit);
    }

    @Nullable
    Message read(long id) {
        return database.first("select * from lockstep.message where id = ?", MessageStore::message, id);
    }

    boolean holds(long id) {
        return database.exists("select from lockstep.message where id = ?", id);
    }

    void remove(long id) {
        database.update("delete from lockstep.message where id = ?", id);
    }

    private long insert(
            Mail mail,
            @Nullable InstanceId instance,
            @Nullable String workflow,
            @Nullable String key,
            @Nullable String correlation,
            @Nullable Instant until) {
        return Objects.requireNonNull(database.first(
                """
                insert into lockstep.message
                    (instance_id, workflow, key, correlation, expires_at, name, body, failure, reply, accepted_at)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id
                """,
                row -> row.getLong(1),
                instance,
                workflow,
                key,
                correlation,
                until,
                mail.name(),
                ValueCodec.encode(mail.body()),
                failure(mail),
                mail.reply(),
                mail.acceptedAt()));
    }

    private static byte @Nullable [] failure(Mail mail) {
        if (mail.error() == null) {
            return null;
        }
        ValueWriter out = new ValueWriter();
        Errors.write(mail.error(), out);
        out.writeValue(mail.outcomeUnknown());
        return out.toBytes();
    }

    private static Message message(ResultSet row) throws SQLException {
        byte[] failure = row.getBytes("failure");
        ValueReader in = failure == null ? null : new ValueReader(failure);
        WorkflowError error = in == null ? null : Errors.read(in);
        return new Message(
                row.getLong("id"),
                row.getString("name"),
                row.getString("correlation"),
                ValueCodec.decode(row.getBytes("body")),
                error,
                in != null && Boolean.TRUE.equals(in.readValue()),
                Objects.requireNonNull(Columns.instant(row, "accepted_at")));
    }
}
