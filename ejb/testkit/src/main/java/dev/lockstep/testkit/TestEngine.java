package dev.lockstep.testkit;

import dev.lockstep.core.interpreter.Address;
import dev.lockstep.core.values.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An engine for one test, on one thread. Each call that sets something off returns when every instance has run as far
 * as it can, and time passes only when the test says so.
 *
 * <pre>{@code
 * var claim = engine.start(Path.of("claim.yaml"), Map.of("amount", 120));
 * engine.advance(ofDays(3));
 * assertThat(claim.logs()).containsExactly("asked for approval", "escalated");
 * }</pre>
 */
public final class TestEngine {
    /** A Tuesday. */
    public static final Instant DEFAULT_START = Instant.parse("2030-01-01T00:00:00Z");

    final World world;

    public TestEngine() {
        this(DEFAULT_START);
    }

    public TestEngine(Instant start) {
        this.world = new World(start);
    }

    /**
     * Deploys a definition's text. Changed text makes the workflow's next version.
     *
     * @throws BadDefinition with all its problems
     */
    public TestWorkflow deploy(String definition) {
        String name = world.workflows.deploy(definition);
        world.agenda.settle();
        return new TestWorkflow(world, name);
    }

    public TestWorkflow deploy(Path definition) {
        try {
            return deploy(Files.readString(definition));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + definition.toAbsolutePath() + " as UTF-8 text.", e);
        }
    }

    /** Deploys the definition and starts an instance of it. */
    public TestInstance start(String definition) {
        return deploy(definition).start();
    }

    public TestInstance start(String definition, Map<String, ? extends @Nullable Object> input) {
        return deploy(definition).start(input);
    }

    public TestInstance start(Path definition, Map<String, ? extends @Nullable Object> input) {
        return deploy(definition).start(input);
    }

    /** Stubs a step bean that joins the workflow's transaction. Like a real one, it may be called again after a rollback. */
    public TestEngine bean(String name, Stub<BeanCall> stub) {
        world.stubs.bean(name, stub, true);
        return this;
    }

    /** Stubs a step bean that says {@code transactional = false}. */
    public TestEngine nonTransactionalBean(String name, Stub<BeanCall> stub) {
        world.stubs.bean(name, stub, false);
        return this;
    }

    /** Stubs the {@code sql} steps whose statement has this text in it. It yields a list of rows, or a count. */
    public TestEngine sql(String fragment, Stub<SqlCall> stub) {
        world.stubs.sql(fragment, stub);
        return this;
    }

    /** Makes an empty table in memory, for the table steps and row triggers of any datasource. */
    public TestTable table(String name, String... primaryKey) {
        return new TestTable(world, world.tables.declare(name, List.of(primaryKey)));
    }

    /** Stubs an endpoint. It yields a {@link Response}, or just the body of a 200. */
    public TestEngine endpoint(String name, Stub<HttpCall> stub) {
        world.stubs.endpoint(name, stub);
        return this;
    }

    /** Serves the {@code request} steps on a queue. Without a worker they wait for {@link SentMessage#reply}. */
    public TestEngine worker(String queue, Stub<SentMessage> stub) {
        world.stubs.worker(queue, stub);
        return this;
    }

    /** Says who is in a group, for tasks. */
    public TestEngine group(String name, String... members) {
        world.tasks.addGroup(name, List.of(members));
        return this;
    }

    /** Sends a message to whichever instance waits for it with this correlation, now or within a day. */
    public void correlate(String name, Object correlation, @Nullable Object body) {
        world.send(name, body, new Address.Correlation(Values.text(Values.of(correlation)), null));
    }

    public Instant now() {
        return world.agenda.now();
    }

    /** Lets time pass. Everything that falls due on the way happens at its own time, in order. */
    public void advance(Duration time) {
        advanceTo(now().plus(time));
    }

    public void advanceTo(Instant time) {
        world.agenda.advanceTo(time);
    }

    /** Takes the node down until {@link #restart}. Starts, messages and operators' actions are stored, but no step runs. */
    public void stop() {
        world.agenda.stop();
    }

    /** Kills and starts the node: work in flight outside a transaction is begun again, and what is overdue happens. */
    public void restart() {
        world.outside.beginAgain();
        world.agenda.start();
    }

    /** Saves and reloads every instance wherever the language allows, instead of only where it requires. */
    public TestEngine commitAfterEveryStep() {
        world.turns.hurried = () -> true;
        return this;
    }

    /** Every instance, children included, oldest first. */
    public List<TestInstance> instances() {
        return world.instances.all().stream().map(row -> row.view).toList();
    }

    /** The calls of a bean that count: those whose transaction committed, and all that were made outside one. */
    public List<BeanCall> calls(String bean) {
        return world.stubs.made(BeanCall.class, call -> call.bean().equals(bean));
    }

    /** The statements that committed. */
    public List<SqlCall> statements() {
        return world.stubs.made(SqlCall.class, call -> true);
    }

    /** Every request that reached the endpoint. */
    public List<HttpCall> requests(String endpoint) {
        return world.stubs.made(HttpCall.class, call -> call.endpoint().equals(endpoint));
    }

    /** What {@code send} and {@code request} steps have put on the queue and committed. */
    public List<SentMessage> sent(String queue) {
        return world.stubs.made(SentMessage.class, message -> message.queue().equals(queue));
    }

    /** The open tasks of all instances, oldest first. */
    public List<TestTask> tasks() {
        return world.tasks.open();
    }

    public List<DeadLetter> deadLetters() {
        return List.copyOf(world.deadLetters);
    }
}
