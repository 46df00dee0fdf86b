package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.Identity;
import dev.lockstep.core.language.Admission;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.values.BadValue;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The instances, one for each workflow and business key. */
final class Instances {
    @SuppressWarnings("ArrayRecordComponent") // never compared as a record
    private record Claim(Row row, byte[] fingerprint) {}

    private final World world;
    private final Map<String, Row> byId = new TreeMap<>();
    private final Map<Address.Key, Claim> byKey = new HashMap<>();

    Instances(World world) {
        this.world = world;
    }

    /** Oldest first. */
    Collection<Row> all() {
        return byId.values();
    }

    @Nullable
    Row withId(String id) {
        return byId.get(id);
    }

    @Nullable
    Row withKey(Address.Key key) {
        Claim claim = byKey.get(key);
        return claim == null ? null : claim.row;
    }

    /** Stores a runnable instance, or finds the first one of a repeated start. */
    Row start(
            String workflow,
            Map<String, @Nullable Object> input,
            @Nullable String callersKey,
            String by,
            @Nullable Row parent) {
        int version = world.workflows.newest(workflow);
        Definition definition = world.workflows.get(workflow, version);
        Admission admission = definition.admit(input, callersKey, world.agenda.now());
        Address.Key key = admission.key() == null ? null : new Address.Key(workflow, admission.key());
        Claim first = key == null ? null : byKey.get(key);
        if (first != null && !(definition.reusesKeys() && first.row.status().isEnded())) {
            if (!Arrays.equals(first.fingerprint, admission.fingerprint())) {
                throw new Refused(first.row + " was started with other input.");
            }
            world.record(first.row, "repeated", null, null);
            return first.row;
        }

        // Shaped like the server's ids, but the same in every run of the test.
        String id = String.format(Locale.ROOT, "00000000-0000-7000-8000-%012d", byId.size() + 1);
        Row row = new Row(world, new Identity(id, admission.key(), by), workflow, version, parent);
        row.store(Execution.start(definition, admission.input(), row.identity).save());
        world.journal.put(byId, id, row);
        world.record(row, "started", null, null);
        if (key != null) {
            world.journal.put(byKey, key, new Claim(row, admission.fingerprint()));
            world.post.handOverEarly(key, row);
        }
        world.agenda.wake(row);
        return row;
    }

    /** Starts an instance for a trigger's event, unless the input is null. One that cannot start is a dead letter. */
    @Nullable
    Row launch(String workflow, String by, Object event, Supplier<@Nullable Map<String, @Nullable Object>> input) {
        try {
            Map<String, @Nullable Object> given = input.get();
            return given == null ? null : start(workflow, given, null, by, null);
        } catch (BadValue | Refused e) {
            world.bury(workflow, event, String.valueOf(e.getMessage()));
            return null;
        }
    }

    /** Tells whoever must know that the instance has ended. */
    void ended(Row row) {
        world.post.buryUnread(row);
        world.children.ended(row);
        world.schedules.ended(row);
    }
}
