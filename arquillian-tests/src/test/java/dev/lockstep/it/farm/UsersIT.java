package dev.lockstep.it.farm;

import static dev.lockstep.it.harness.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.it.harness.Answer;
import dev.lockstep.it.harness.Lockstep;
import dev.lockstep.it.harness.Rest;
import dev.lockstep.it.harness.Server;
import jakarta.jms.JMSSecurityException;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UsersIT {
    private static final String ANY = "/api/workflows";

    private final Farm farm = Farm.running();
    private final Server one = farm.pessimistic();
    private final Server other = farm.optimistic();

    @Test
    void aUserHoldsOnEveryNodeFromBeingAddedUntilBeingRemoved() {
        String password = "pä$$ word";
        Rest zoe = other.rest().as("zoë", password);
        zoe.get(ANY).expect(401);
        String queue = other.jms().createQueue("users.mail");
        one.rest().deploy("""
                workflow: users-approval
                steps: [{task: Approve, group: Accounts payable}]""");
        String tasks = "/api/tasks?mine=true&instance="
                + one.rest().start("users-approval").id();

        assertThat(user(password, "add", "zoë", "--role=client,viewer", "--group=Accounts payable")
                        .exit())
                .isZero();

        assertThat(zoe.all(tasks)).hasSize(1);
        zoe.post(ANY, "{}").expect(403);
        other.jms().as("zoë", password).send(queue, "hello");
        assertThat(user("", "list").output()).containsPattern("zoë +roles: client, viewer; groups: Accounts payable");
        assertThat(farm.postgres().db().value("SELECT password_hash FROM lockstep_farm.login WHERE name = 'zoë'"))
                .asString()
                .startsWith("pbkdf2-sha512:210000:");

        assertThat(user("", "set", "zoë", "--role=client").exit()).isZero();
        eventually(() -> assertThat(zoe.all(tasks)).isEmpty());

        assertThat(user("new", "passwd", "zoë").exit()).isZero();
        eventually(() -> zoe.get(tasks).expect(401));
        // A client that keeps its old password locks nobody out.
        IntStream.range(0, 20).forEach(i -> zoe.get(tasks).expect(401));
        other.rest().as("zoë", "new").get(tasks).expect(200);

        assertThat(user("", "remove", "zoë").exit()).isZero();
        eventually(() -> other.rest().as("zoë", "new").get(tasks).expect(401));
        assertThatThrownBy(() -> other.jms().as("zoë", "new").connect()).isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void mistakesInUsersAreRefusedWithTheirMend() {
        assertThat(user("", "remove", "admin").output()).contains("cannot be removed");
        assertThat(user("", "set", "client", "--role=clerks").output()).contains("not a role", "--group");
        assertThat(user("", "add", "nobody", "--role=client"))
                .matches(outcome -> outcome.exit() == 1 && outcome.output().contains("Give a password"));
    }

    @Test
    void withoutTheDatabaseGoodLoginsHoldAndNoOtherIsCalledWrong() {
        other.rest().as("client").get("/api/tasks").expect(200);

        farm.postgres().kill();
        try {
            other.jms().as("client").session(session -> session);
            other.rest().as("client").post(ANY, "{}").expect(403);
            Answer unknown = other.rest().as("newcomer", "secret").get(ANY).expect(503);
            assertThat(unknown.header("Retry-After")).isEqualTo("1");
            assertThat(unknown.text("detail")).contains("cannot be checked");
        } finally {
            farm.postgres().start();
        }

        other.rest().as("newcomer", "secret").get(ANY).expect(401);
        farm.nodes()
                .forEach(node -> eventually(() -> node.rest().get("/api/health").expect(200)));
    }

    private Lockstep.Outcome user(String password, String... arguments) {
        return Lockstep.run(
                Map.of("LOCKSTEP_DATA", one.folder().root().toString(), "LOCKSTEP_USER_PASSWORD", password),
                Stream.concat(Stream.of("user"), Stream.of(arguments)).toList());
    }
}
