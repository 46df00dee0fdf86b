package dev.lockstep.launcher.database;

import dev.lockstep.launcher.process.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Checks, before the server starts, that a database which we do not run can keep the engine's promises. */
public final class OutsideDatabase {
    private static final String SETTINGS = """
            SELECT current_setting('max_prepared_transactions')::int,
                   current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off'""";

    /** PostgreSQL looks first in the schema that is named like the user, and would put people's tables in the engine's. */
    private static final String KEEP_TO_PUBLIC = """
            DO $$ BEGIN
                PERFORM pg_advisory_xact_lock(hashtextextended('lockstep:search_path', 0));
                IF current_user = 'lockstep' AND NOT EXISTS (
                    SELECT FROM pg_db_role_setting, unnest(setconfig) setting
                    WHERE setting LIKE 'search_path=%'
                      AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = current_user))
                      AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database())))
                THEN
                    EXECUTE format('ALTER ROLE lockstep IN DATABASE %I SET search_path = public', current_database());
                END IF;
            END $$""";

    private OutsideDatabase() {}

    /** The engine's own database, without which nothing works. */
    public static void checkEngine(Database database, Consumer<String> warnings) {
        try {
            check(database, warnings);
        } catch (SQLException e) {
            throw new Refusal(
                    "Cannot connect to %s as %s: %s\nCheck --db-url, --db-user and LOCKSTEP_DB_PASSWORD."
                            .formatted(database, database.user(), e.getMessage()),
                    e);
        }
        try (Connection connection = database.connect();
                var statement = connection.createStatement()) {
            statement.execute(KEEP_TO_PUBLIC);
        } catch (SQLException e) {
            warnings.accept(
                    "Tables that %s makes in psql may land in the engine's schema, since its search_path could not be set: %s"
                            .formatted(database.user(), e.getMessage()));
        }
    }

    /** A further database may be down for now: only the workflows that need it have to wait. */
    public static void checkFurther(Database database, String passwordVariable, Consumer<String> warnings) {
        try {
            check(database, warnings);
        } catch (SQLException e) {
            String problem = "Cannot connect to %s as %s: %s".formatted(database, database.user(), e.getMessage());
            if (!String.valueOf(e.getSQLState()).matches("08001|08006|57P0.")) {
                throw new Refusal(problem + "\nCheck its URL, the ?user= in it, and " + passwordVariable + ".", e);
            }
            warnings.accept(problem + " Starting without it.");
        }
    }

    private static void check(Database database, Consumer<String> warnings) throws SQLException {
        try (Connection connection = database.connect();
                var statement = connection.createStatement();
                var settings = statement.executeQuery(SETTINGS)) {
            settings.next();
            if (settings.getInt(1) == 0) {
                throw new Refusal("""
                        %s has max_prepared_transactions = 0, so it cannot commit together with a queue or another database.
                        As a superuser there, run
                            ALTER SYSTEM SET max_prepared_transactions = 200;
                        and restart PostgreSQL.""".formatted(database));
            }
            if (!settings.getBoolean(2)) {
                warnings.accept("%s has fsync or synchronous_commit off, so a crash can lose committed work."
                        .formatted(database));
            }
        }
    }
}
