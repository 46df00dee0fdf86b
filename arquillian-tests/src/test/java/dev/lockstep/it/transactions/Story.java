package dev.lockstep.it.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Jms;
import dev.lockstep.it.harness.Server;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A workflow, a queue, and a table of labels in each database, all of one name. In texts it is written NAME. */
public record Story(String name, Server server, Db second) {
    public Story {
        server.db().execute("CREATE TABLE " + name + " (label text)");
        second.execute("CREATE TABLE " + name + " (label text)");
        server.jms().createQueue(name);
    }

    public static void awaitArrivals(Gate gate, long count) {
        Await.eventually(() -> assertThat(gate.arrivals()).isEqualTo(count));
    }

    public String named(String text) {
        return text.replace("NAME", name);
    }

    public Story deploy(String definition) {
        server.rest().deploy(named("workflow: NAME\n" + definition));
        return this;
    }

    public String start() {
        return start(Map.of());
    }

    public String start(Map<String, ?> input) {
        return server.rest().start(name, input).id();
    }

    /** For a workflow that blocks after a short {@code delay}: a REST call would be blocked with it. */
    public String launch(Map<String, ?> input) {
        String key = UUID.randomUUID().toString();
        server.jms().send(Jms.INBOX, input, Map.of("workflow", name, "key", key));
        Await.eventually(() -> assertThat(server.db().count("lockstep.instance WHERE key = ?", key))
                .isOne());
        return (String) server.db().value("SELECT id::text FROM lockstep.instance WHERE key = ?", key);
    }

    public Answer completed(String id) {
        return server.rest().awaitStatus(id, "completed");
    }

    public List<Object> rows() {
        return server.db().column("SELECT label FROM " + name);
    }

    public List<Object> secondRows() {
        return second.column("SELECT label FROM " + name);
    }

    public List<String> messages() {
        return server.jms().browse(name);
    }

    /** Both tables and the queue hold these labels, each once, and no others. */
    public void assertEverywhere(String... labels) {
        assertThat(rows()).as("rows").containsExactlyInAnyOrder((Object[]) labels);
        assertThat(secondRows()).as("rows of the second database").containsExactlyInAnyOrder((Object[]) labels);
        assertThat(messages()).as("messages").containsExactlyInAnyOrder(labels);
    }

    /** Runs PL/pgSQL as a transaction that has inserted a label prepares or commits. */
    public void atCommit(Db db, String statements) {
        db.execute(named("""
                CREATE FUNCTION NAME() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN %s RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON NAME INITIALLY DEFERRED
                    FOR EACH ROW EXECUTE FUNCTION NAME()""".formatted(statements)));
    }
}
