package dev.lockstep.runtime.doctor;

import dev.lockstep.runtime.storage.Database;
import java.util.List;

/** Something that must always hold, as a query for the instances that break it. */
record Invariant(String name, String message, String offenders) {

    static final List<Invariant> ALL = List.of(
            new Invariant("whole-turns", "Its history does not end where its row says.", """
                    select id from lockstep.instance i
                    where history_size is distinct from (select max(last_seq) from lockstep.history where instance_id = i.id)
                    """),
            new Invariant("one-per-key", "It is live, but its key does not lead to it.", """
                    select id from lockstep.instance i
                    where key is not null and ended_at is null and not exists (
                        select from lockstep.business_key k where (k.workflow, k.key, k.instance_id) = (i.workflow, i.key, i.id))
                    """),
            new Invariant("one-per-key", "It holds a key, but does not exist.", """
                    select instance_id from lockstep.business_key k
                    where instance_id is not null and not exists (select from lockstep.instance where id = k.instance_id)
                    """),
            new Invariant("wakeable", "It is running, but not due.", """
                    select id from lockstep.instance where status = 'running' and due_at is null
                    """),
            new Invariant("ended-owns-nothing", "It has ended, but is still due.", """
                    select id from lockstep.instance where ended_at is not null and due_at is not null
                    """),
            new Invariant("ended-owns-nothing", "It has ended or is gone, but still owns a wait or a message.", """
                    select distinct owner from (
                        select instance_id as owner from lockstep.subscription
                        union all select instance_id from lockstep.task
                        union all select instance_id from lockstep.lease
                        union all select parent_id from lockstep.awaiter
                        union all select child_id from lockstep.awaiter
                        union all select instance_id from lockstep.message where instance_id is not null) owned
                    where not exists (select from lockstep.instance where id = owner and ended_at is null)
                      and not exists (select from lockstep.notice where instance_id = owner)
                    """),
            new Invariant("no-missed-message", "Its count of unread messages is not what its inbox holds.", """
                    select id from lockstep.instance i
                    where ended_at is null
                      and unread + (select count(*) from lockstep.notice where instance_id = i.id and kind = 'MESSAGE')
                          <> (select count(*) from lockstep.message where instance_id = i.id)
                    """),
            new Invariant("no-missed-message", "A message that came before it for its key never reached it.", """
                    select distinct k.instance_id from lockstep.message m join lockstep.business_key k using (workflow, key)
                    where m.instance_id is null and k.instance_id is not null
                    """),
            new Invariant("no-missed-message", "It waits by content for a message that is there.", """
                    select distinct s.instance_id from lockstep.subscription s join lockstep.message m using (name, correlation)
                    where m.instance_id is null and not m.unrouted and s.workflow = coalesce(m.workflow, s.workflow) and not exists (
                        select from lockstep.message lent
                        where (lent.instance_id, lent.name, lent.correlation) = (s.instance_id, s.name, s.correlation))
                    """));

    List<Violation> check(Database database) {
        return database.list(
                offenders + " limit ?", row -> new Violation(name, row.getString(1), message), Violation.MOST);
    }
}
