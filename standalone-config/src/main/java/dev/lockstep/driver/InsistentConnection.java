package dev.lockstep.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Does not let the commit of an inserted record fail. Narayana takes such a failure to mean that its decision is not
 * logged, and rolls back the branches that it can reach. If the record was written after all, recovery then commits the
 * others. So the insert is repeated on new connections until it is certainly there, however long the database is away.
 */
final class InsistentConnection implements InvocationHandler {
    private static final System.Logger LOG = System.getLogger(InsistentConnection.class.getName());

    interface Source {
        Connection connect() throws SQLException;
    }

    private static final class Call {
        private final Method method;
        private final @Nullable Object @Nullable [] arguments;

        Call(Method method, @Nullable Object @Nullable [] arguments) {
            this.method = method;
            this.arguments = arguments;
        }

        @Nullable
        Object on(Object target) throws Throwable {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        }
    }

    private record Insert(String sql, List<Call> parameters) {}

    private final Source source;
    private final Connection connection;
    private @Nullable Insert uncommitted;

    private InsistentConnection(Source source) throws SQLException {
        this.source = source;
        this.connection = source.connect();
    }

    static Connection of(Source source) throws SQLException {
        return proxy(Connection.class, new InsistentConnection(source));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        var call = new Call(method, arguments);
        return switch (method.getName()) {
            case "commit" -> {
                commit();
                yield null;
            }
            case "prepareStatement" ->
                watched(
                        String.valueOf(Objects.requireNonNull(arguments)[0]),
                        Objects.requireNonNull(call.on(connection)));
            case "rollback" -> {
                uncommitted = null;
                yield call.on(connection);
            }
            case "equals" -> proxy == Objects.requireNonNull(arguments)[0];
            default -> call.on(connection);
        };
    }

    private Object watched(String sql, Object statement) {
        if (!sql.startsWith("INSERT ")) {
            return statement;
        }
        var insert = new Insert(sql, new ArrayList<>());
        return proxy(PreparedStatement.class, (proxy, method, arguments) -> {
            var call = new Call(method, arguments);
            Object result = call.on(statement);
            if (method.getName().startsWith("set")) {
                insert.parameters().add(call);
            } else if (method.getName().equals("executeUpdate")) {
                uncommitted = insert;
            }
            return result;
        });
    }

    private void commit() throws Throwable {
        Insert insert = uncommitted;
        uncommitted = null;
        try {
            connection.commit();
        } catch (SQLException unanswered) {
            if (insert == null) {
                throw unanswered;
            }
            LOG.log(Level.WARNING, "A commit decision may not have been logged, and is written again: " + unanswered);
            while (!repeat(insert)) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(250));
            }
        }
    }

    private boolean repeat(Insert insert) throws Throwable {
        try (Connection fresh = source.connect();
                var statement = fresh.prepareStatement(insert.sql() + " ON CONFLICT DO NOTHING")) {
            for (Call parameter : insert.parameters()) {
                parameter.on(statement);
            }
            statement.executeUpdate();
            return true;
        } catch (SQLException stillAway) {
            return false;
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(InsistentConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
