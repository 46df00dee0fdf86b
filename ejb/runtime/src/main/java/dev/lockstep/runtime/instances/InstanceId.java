package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.engine.Refusal;
import dev.lockstep.runtime.storage.Columns;
import dev.lockstep.runtime.storage.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

public record InstanceId(UUID uuid) implements Columns.Identifier {

    public static InstanceId next() {
        return new InstanceId(Ids.next());
    }

    /** Ids are opaque to callers, so a text that is no id is simply an instance that does not exist. */
    public static InstanceId parse(String text) {
        UUID uuid = Ids.parse(text);
        if (uuid == null) {
            throw Refusal.noInstance(text);
        }
        return new InstanceId(uuid);
    }

    public static InstanceId read(ResultSet row, String column) throws SQLException {
        return new InstanceId(row.getObject(column, UUID.class));
    }

    @Override
    public String toString() {
        return uuid.toString();
    }
}
