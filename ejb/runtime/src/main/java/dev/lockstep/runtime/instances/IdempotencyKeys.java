package dev.lockstep.runtime.instances;

import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that callers give to make a start safe to repeat. Each counts within its workflow and its user. */
@ApplicationScoped
public class IdempotencyKeys {
    @Inject
    Database database;

    public static byte[] name(String workflow, String user, String key) {
        return Values.fingerprint(Values.of(List.of(workflow, user, key)));
    }

    /** Null if the key is free. Either way nobody else can take or purge it until the commit. */
    public Keys.@Nullable Holder lock(byte[] name, byte[] fingerprint) {
        database.lock("idempotency:" + HexFormat.of().formatHex(name));
        return database.first(
                "select instance_id, fingerprint from lockstep.idempotency_key where key = ? for update",
                row -> new Keys.Holder(
                        InstanceId.read(row, "instance_id"), Arrays.equals(fingerprint, row.getBytes(2))),
                (Object) name);
    }

    public void give(byte[] name, InstanceId id, byte[] fingerprint) {
        database.update(
                "insert into lockstep.idempotency_key (key, instance_id, fingerprint) values (?, ?, ?)",
                name,
                id,
                fingerprint);
    }
}
