package dev.lockstep.runtime.storage;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Brings the schema up to date. Flyway's lock lets several nodes start together. */
@Dependent
public class Schema {
    @Resource(lookup = "java:/jdbc/LockstepPlain")
    DataSource source;

    public void migrate() {
        Flyway.configure(Schema.class.getClassLoader())
                .dataSource(source)
                .schemas("lockstep")
                .locations("classpath:dev/lockstep/runtime/storage")
                .failOnMissingLocations(true)
                // By default Flyway accepts migrations that it does not know: an older server on a newer schema.
                .ignoreMigrationPatterns(new String[0])
                .load()
                .migrate();
    }
}
