package dev.lockstep.runtime.messages;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.instances.Instance;
import dev.lockstep.runtime.instances.InstanceId;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ids of accepted messages. An id counts within its address, so two senders that number their messages alike do
 * not swallow each other's. An instance with a key has that key as its address, however the message was addressed.
 */
@ApplicationScoped
public class MessageIds {
    /** A correlation belongs to no instance, so no {@code retain} says how long its ids are kept. */
    static final Duration KEPT_BY_CONTENT = Duration.ofDays(90);

    @Inject
    Database database;

    public static byte[] address(InstanceId id, String workflow, @Nullable String key) {
        return key == null ? fingerprint("instance", id.toString()) : address(new Address.Key(workflow, key));
    }

    static byte[] address(Instance instance) {
        return address(instance.id(), instance.workflow(), instance.key());
    }

    static byte[] address(Address.Key key) {
        return fingerprint("key", key.workflow(), key.key());
    }

    static byte[] address(Address.Correlation content) {
        return fingerprint("correlation", content.workflow() == null ? "" : content.workflow(), content.value());
    }

    /** Yields false if the id is there already. */
    boolean add(byte[] address, String id, @Nullable Instant until) {
        return database.update(
                        "insert into lockstep.message_id (address, id, expires_at) values (?, ?, ?) on conflict do nothing",
                        address,
                        fingerprint(id),
                        until)
                == 1;
    }

    boolean has(byte[] address, String id) {
        return database.exists(
                "select from lockstep.message_id where address = ? and id = ?", address, fingerprint(id));
    }

    public void forget(List<byte[]> addresses) {
        if (!addresses.isEmpty()) {
            database.update("delete from lockstep.message_id where address = any (?)", (Object)
                    addresses.toArray(byte[][]::new));
        }
    }

    /** The ids of early messages expire with them, unless their instance comes. */
    public void keep(Address.Key key) {
        database.update(
                "update lockstep.message_id set expires_at = null where address = ? and expires_at is not null",
                address(key));
    }

    void forgetExpired(Instant now) {
        database.update("delete from lockstep.message_id where expires_at <= ?", now);
    }

    private static byte[] fingerprint(String... parts) {
        return Values.fingerprint(Values.of(List.of(parts)));
    }
}
