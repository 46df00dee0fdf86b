package dev.lockstep.runtime.instances;

import com.google.common.collect.Lists;
import dev.lockstep.runtime.storage.Database;
import dev.lockstep.runtime.storage.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Reads history. It is written with the instance, by {@link InstanceWriter}. */
@ApplicationScoped
public class History {
    @Inject
    Database database;

    public Page<Entry> page(InstanceId id, Page.Request page) {
        long after = page.afterNumber();
        return page.cut(between(id, after, after + page.limit() + 1), Entry::seq);
    }

    /** Newest first. The page's {@code after} is any entry's number, and the page begins with the entry before that. */
    public Page<Entry> newestFirst(Instance instance, Page.Request page) {
        long last = page.after() == null
                ? instance.historySize
                : Math.min(instance.historySize, Math.max(1, page.afterNumber()) - 1);
        return page.cut(Lists.reverse(between(instance.id(), last - page.limit() - 1, last)), Entry::seq);
    }

    /** Whether a round that changed the instance has committed. Sure only while the instance is locked. */
    public boolean shows(InstanceId id, long roundId) {
        return database.exists("select from lockstep.history where instance_id = ? and round_id = ?", id, roundId);
    }

    /** The entries above one number and up to another. They lie in the rows that end within that range, and one more. */
    List<Entry> between(InstanceId id, long after, long last) {
        if (last <= after) {
            return List.of();
        }
        return database.list("""
                        (select last_seq, entries from lockstep.history
                         where instance_id = ? and last_seq > ? and last_seq < ?)
                        union all
                        (select last_seq, entries from lockstep.history
                         where instance_id = ? and last_seq >= ? order by last_seq limit 1)
                        order by last_seq
                        """, row -> Entry.decode(row.getBytes("entries")), id, after, last, id, last).stream()
                .flatMap(List::stream)
                .filter(entry -> entry.seq() > after && entry.seq() <= last)
                .toList();
    }
}
