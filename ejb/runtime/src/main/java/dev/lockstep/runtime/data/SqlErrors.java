package dev.lockstep.runtime.data;

import dev.lockstep.core.interpreter.StepError;
import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.Values;
import dev.lockstep.runtime.turns.TryAgain;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Decides whose problem a database's error is: the engine's to retry, or the workflow's to handle. */
public final class SqlErrors {
    /** "The transaction is aborted" only follows from an earlier error, which says more. */
    private static final String ALREADY_FAILED = "25P02";

    private static final String LOST_CONNECTION = "the database, after a lost connection";
    private static final int LONGEST_DETAIL = 2000;

    private SqlErrors() {}

    /** A {@link TryAgain} or a dooming {@link StepError}; null when the failure did not come from SQL. */
    public static @Nullable RuntimeException translate(Throwable failure) {
        List<SQLException> errors = within(failure);
        return errors.isEmpty() ? null : translate(errors, failure);
    }

    /** The same for a failure that is known to come from SQL. */
    public static RuntimeException of(SQLException failure) {
        return translate(within(failure), failure);
    }

    /** The SQLSTATE behind the failure, if any. */
    public static @Nullable String state(Throwable failure) {
        List<SQLException> errors = within(failure);
        return errors.isEmpty() ? null : telling(errors).getSQLState();
    }

    static boolean brokeConstraint(Throwable failure) {
        return String.valueOf(state(failure)).startsWith("23");
    }

    /** What the database said, without the driver's decoration. */
    public static String message(SQLException failure) {
        SQLException error = telling(within(failure));
        ServerErrorMessage said = said(error);
        if (said == null) {
            return String.valueOf(error.getMessage());
        }
        return shorten(said.getMessage()) + "." + sentence(said.getDetail()) + sentence(said.getHint());
    }

    private static RuntimeException translate(List<SQLException> errors, Throwable failure) {
        SQLException error = telling(errors);
        String reason = passing(error);
        if (reason == null && errors.stream().anyMatch(SqlErrors::isFromPool)) {
            reason = error.getSQLState() == null
                    ? "a free database connection"
                    : "the database, which refuses connections: " + message(error);
        }
        if (reason == null && errors.stream().anyMatch(SqlErrors::isFromEnlisting)) {
            reason = LOST_CONNECTION;
        }
        return reason != null ? new TryAgain(reason, failure) : StepError.dooming(asError(error));
    }

    /** What the instance is waiting for, if the error will pass by itself. */
    private static @Nullable String passing(SQLException error) {
        ServerErrorMessage said = said(error);
        if (said != null && "RevalidateCachedQuery".equals(said.getRoutine())) {
            // The driver prepares the statement anew after this error.
            return "another try after a table changed";
        }
        return switch (Objects.requireNonNullElse(error.getSQLState(), "")) {
            case "40P01" -> "another try after a deadlock";
            case "40001" -> "another try after a serialization failure";
            case "55P03" -> "a lock that another transaction holds";
            case "53300" -> "a free database connection";
            case "57P01", "57P02", "57P03" -> "the database, which is restarting or has ended the connection";
            case "08001", "08004" -> "the database, which cannot be reached";
            case "08000", "08003", "08006", "08007", "57P05", "25P03" -> LOST_CONNECTION;
            default -> null;
        };
    }

    /** IronJacamar's "unable to get managed connection" has a code, but no SQLSTATE. */
    private static boolean isFromPool(SQLException error) {
        return error.getSQLState() == null && String.valueOf(error.getMessage()).contains("IJ000453");
    }

    /** A connection that died in a commit goes back to the pool, and then fails to join the next transaction. */
    private static boolean isFromEnlisting(SQLException error) {
        return error.getSQLState() == null && String.valueOf(error.getMessage()).contains("IJ000457");
    }

    private static WorkflowError asError(SQLException error) {
        String state = error.getSQLState();
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("state", state);
        if (state == null || !state.startsWith("23")) {
            return new WorkflowError("data.failed", message(error), Values.map(data), null);
        }
        ServerErrorMessage said = said(error);
        data.put("constraint", said == null ? null : said.getConstraint());
        data.put("table", said == null ? null : said.getTable());
        data.put("column", said == null ? null : said.getColumn());
        data.put("detail", said == null || said.getDetail() == null ? null : shorten(said.getDetail()));
        return new WorkflowError("data.constraint", message(error), Values.map(data), null);
    }

    private static @Nullable ServerErrorMessage said(SQLException error) {
        return error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    }

    private static String sentence(@Nullable String text) {
        return text == null ? "" : " " + shorten(text);
    }

    /** PostgreSQL quotes the offending value whole, however large it is. */
    private static String shorten(@Nullable String text) {
        String whole = String.valueOf(text);
        return whole.codePointCount(0, whole.length()) <= LONGEST_DETAIL
                ? whole
                : whole.substring(0, whole.offsetByCodePoints(0, LONGEST_DETAIL)) + "...";
    }

    /** The error that says most: wrappers and consequences give way to what the server itself reported. */
    private static SQLException telling(List<SQLException> errors) {
        List<SQLException> causes = errors.stream()
                .filter(error -> error.getSQLState() != null && !ALREADY_FAILED.equals(error.getSQLState()))
                .toList();
        if (causes.isEmpty()) {
            return errors.get(0);
        }
        SQLException first = causes.get(0);
        return causes.stream()
                .filter(error -> said(error) != null && first.getSQLState().equals(error.getSQLState()))
                .findFirst()
                .orElse(first);
    }

    private static List<SQLException> within(Throwable failure) {
        List<SQLException> errors = new ArrayList<>();
        collect(failure, Collections.newSetFromMap(new IdentityHashMap<>()), errors);
        return errors;
    }

    private static void collect(@Nullable Throwable failure, Set<Throwable> seen, List<SQLException> errors) {
        if (failure == null || !seen.add(failure)) {
            return;
        }
        if (failure instanceof SQLException error) {
            errors.add(error);
        }
        collect(failure.getCause(), seen, errors);
        // Narayana reports what went wrong in a commit as suppressed exceptions.
        for (Throwable suppressed : failure.getSuppressed()) {
            collect(suppressed, seen, errors);
        }
    }
}
