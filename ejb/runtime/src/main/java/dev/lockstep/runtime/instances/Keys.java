package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Preamble;
import dev.lockstep.runtime.storage.RowsStatement;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Business keys. No statement here can violate a constraint, so the loser of a race keeps a usable transaction. */
@ApplicationScoped
public class Keys {
    /** Who has a key. The instance is null when only messages have come for it. */
    public record Holder(@Nullable InstanceId instance, boolean sameInput) {}

    @SuppressWarnings("ArrayRecordComponent") // claims are never compared
    public record Claim(String workflow, String key, InstanceId instance, byte[] fingerprint) {}

    private static final RowsStatement CLAIM = new RowsStatement(
            """
            insert into lockstep.business_key (workflow, key, instance_id, fingerprint) %s
            on conflict do nothing returning instance_id
            """,
            List.of(RowsStatement.Type.TEXT, RowsStatement.Type.TEXT, RowsStatement.Type.ID, RowsStatement.Type.BYTES));

    @Inject
    Database database;

    /** Null if the key was free and is now the instance's. Otherwise its holder, which cannot change until the commit. */
    public @Nullable Holder claim(String workflow, String key, InstanceId id, byte[] fingerprint) {
        while (true) {
            if (!claimAll(List.of(new Claim(workflow, key, id, fingerprint)), new Preamble())
                    .isEmpty()) {
                return null;
            }
            Holder holder = database.first(
                    "select instance_id, fingerprint from lockstep.business_key where workflow = ? and key = ? for update",
                    row -> new Holder(
                            idOrNull(row.getObject(1, UUID.class)), Arrays.equals(fingerprint, row.getBytes(2))),
                    workflow,
                    key);
            // With no holder it was purged between the two statements.
            if (holder != null) {
                return holder;
            }
        }
    }

    /** Yields the instances whose keys were free, and are now theirs. */
    public List<InstanceId> claimAll(List<Claim> claims, Preamble preamble) {
        return CLAIM.list(
                database,
                preamble,
                row -> InstanceId.read(row, "instance_id"),
                claims.stream()
                        // In one order everywhere, so that two rounds never wait for each other.
                        .sorted(Comparator.comparing(Claim::workflow).thenComparing(Claim::key))
                        .map(claim -> new @Nullable Object[] {
                            claim.workflow(), claim.key(), claim.instance(), claim.fingerprint()
                        })
                        .toList());
    }

    /** Gives a key that {@link #claim} found held to another instance. */
    public void takeOver(String workflow, String key, InstanceId id, byte[] fingerprint) {
        database.update("""
                with former as (
                    insert into lockstep.former_key (instance_id, key)
                    select instance_id, key from lockstep.business_key
                    where workflow = ? and key = ? and instance_id is not null)
                update lockstep.business_key set instance_id = ?, fingerprint = ?, expires_at = null
                where workflow = ? and key = ?
                """, workflow, key, id, fingerprint, workflow, key);
    }

    /** The key's instance. With none, the key's place is held until the given time, and locked against a start. */
    public @Nullable InstanceId findOrHoldPlace(String workflow, String key, Instant until) {
        InstanceId found = find(workflow, key);
        if (found != null) {
            return found;
        }
        int held = database.update("""
                insert into lockstep.business_key as k (workflow, key, expires_at) values (?, ?, ?)
                on conflict (workflow, key) do update set expires_at = excluded.expires_at where k.instance_id is null
                """, workflow, key, until);
        return held == 1 ? null : find(workflow, key);
    }

    private @Nullable InstanceId find(String workflow, String key) {
        return database.first(
                "select instance_id from lockstep.business_key where workflow = ? and key = ? and instance_id is not null",
                row -> InstanceId.read(row, "instance_id"),
                workflow,
                key);
    }

    private static @Nullable InstanceId idOrNull(@Nullable UUID uuid) {
        return uuid == null ? null : new InstanceId(uuid);
    }
}
