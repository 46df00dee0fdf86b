package dev.lockstep.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.ServerTest;
import java.util.List;
import java.util.Map;

/** Each test has one name, which stands wherever its SQL and its definition say NAME. */
abstract class DataTest extends ServerTest {
    protected final String name = unique("data");

    protected String named(String text) {
        return text.replace("NAME", name);
    }

    protected void sql(String statements) {
        db.execute(named(statements));
    }

    protected void deploy(String definition) {
        rest.deploy(named("workflow: NAME\n" + definition));
    }

    protected Answer tryDeploy(String definition) {
        return rest.with("Content-Type", "application/yaml")
                .post("/api/workflows", named("workflow: NAME\n" + definition));
    }

    protected Answer run(Map<String, ?> input, String status) {
        return rest.awaitStatus(rest.start(name, input).id(), status);
    }

    protected List<Object> column(Db database, String query) {
        return database.column(named(query));
    }

    protected long instances(String status) {
        return db.count("lockstep.instance where workflow = ? and status like ?", name, status);
    }

    protected void awaitInstances(String status, long count) {
        eventually(() -> assertThat(instances(status)).isEqualTo(count));
    }

    protected List<Map<String, Object>> deadLetters() {
        return rest.all("/api/dead-letters").stream()
                .filter(letter -> letter.get("reason").toString().contains("'" + name + "'"))
                .toList();
    }
}
