package dev.lockstep.runtime.instances;

import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Reads history. It is written with the instance, by {@link InstanceStore}. */
@ApplicationScoped
public class History {
    @Inject
    Database database;

    public Page<Entry> page(InstanceId id, Page.Request page) {
        long after = page.afterNumber();
        // Entries are numbered without gaps, so the rows needed are those that end within the page, and one more.
        long end = after + page.limit();
        List<Entry> found = new ArrayList<>();
        database.list("""
                        (select last_seq, entries from lockstep.history
                         where instance_id = ? and last_seq > ? and last_seq <= ?)
                        union all
                        (select last_seq, entries from lockstep.history
                         where instance_id = ? and last_seq > ? order by last_seq limit 1)
                        order by last_seq
                        """, row -> Entry.decode(row.getBytes("entries")), id, after, end, id, end)
                .forEach(turn ->
                        turn.stream().filter(entry -> entry.seq() > after).forEach(found::add));
        return page.cut(found, Entry::seq);
    }

    /** Whether a round that changed the instance has committed. Sure only while the instance is locked. */
    public boolean shows(InstanceId id, long roundId) {
        return database.exists("select from lockstep.history where instance_id = ? and round_id = ?", id, roundId);
    }
}
