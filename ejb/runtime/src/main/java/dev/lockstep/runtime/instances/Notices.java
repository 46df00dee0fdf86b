package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** The stored {@link Notice}s. */
@ApplicationScoped
public class Notices {
    @Inject
    Database database;

    public void leave(InstanceId id, Notice notice) {
        database.update(
                "insert into lockstep.notice (instance_id, kind, actor, text) values (?, ?, ?, ?)",
                id,
                notice.kind().name(),
                notice.actor(),
                notice.text());
    }

    /** Oldest first. */
    public List<Notice> take(InstanceId id) {
        return database.list(
                """
                with taken as (delete from lockstep.notice where instance_id = ? returning *)
                select kind, actor, text from taken order by id
                """, row -> new Notice(Notice.Kind.valueOf(row.getString(1)), row.getString(2), row.getString(3)), id);
    }
}
