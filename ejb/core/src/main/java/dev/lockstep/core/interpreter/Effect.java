package dev.lockstep.core.interpreter;

import dev.lockstep.core.tables.TableOperation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step asks its host to do within the turn's transaction, with every expression already evaluated. */
public sealed interface Effect {

    /**
     * Calls a step bean.
     *
     * @param attempt counts from 1, and goes up with each {@code retry}
     * @param idempotencyKey the same for every try of this execution of the step, and for no other
     */
    record Call(String step, String bean, @Nullable Object with, int attempt, String idempotencyKey)
            implements Effect {}

    /**
     * Runs one statement.
     *
     * @param datasource null for the engine's own database
     * @param statement ready for JDBC, with a {@code ?} for each of the values
     */
    record Sql(@Nullable String datasource, String statement, List<@Nullable Object> values) implements Effect {}

    /**
     * Reads or changes the rows of a table.
     *
     * @param table as the definition names it
     */
    record Table(@Nullable String datasource, String table, TableOperation operation) implements Effect {}

    /**
     * Sends a JMS message.
     *
     * @param replyWait the id of the {@link Wait.Reply} that the reply answers, if one is wanted
     */
    record Send(
            String queue,
            String text,
            Map<String, @Nullable Object> properties,
            @Nullable Long replyWait) implements Effect {}

    record Signal(String name, @Nullable Object body, Address to) implements Effect {}

    /**
     * Starts a child.
     *
     * @param childWait the id of the {@link Wait.Child} that the child's end answers, if it is awaited
     */
    record Run(
            String workflow,
            Map<String, @Nullable Object> input,
            @Nullable String key,
            @Nullable Long childWait) implements Effect {}
}
