package dev.lockstep.it.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;

/** Kills things, and returns when they are running again. It does not wait for recovery, so faults overlap that. */
final class Saboteur {
    private final Server server;
    private final Postgres savings;
    private final Random random;
    private final Map<Fault, Integer> tally = new EnumMap<>(Fault.class);

    Saboteur(Server server, Postgres savings, Random random) {
        this.server = server;
        this.savings = savings;
        this.random = random;
    }

    Map<Fault, Integer> tally() {
        return tally;
    }

    void inflict(Fault fault) {
        switch (fault) {
            case SERVER -> server.killAndRestart();
            case SERVER_AND_ITS_POSTGRES -> {
                server.killAll();
                server.start();
            }
            case ENGINE_POSTGRES -> killEnginePostgres();
            case SAVINGS_POSTGRES -> {
                savings.kill();
                savings.start();
            }
            case ENGINE_CONNECTION -> killConnection(server.db());
            case SAVINGS_CONNECTION -> killConnection(savings.db());
        }
        tally.merge(fault, 1, Integer::sum);
    }

    private void killEnginePostgres() {
        String started = "SELECT pg_postmaster_start_time()";
        Object before = server.db().value(started);
        server.killPostgres();
        Await.eventually(() -> assertThatCode(
                        () -> assertThat(server.db().value(started)).isNotEqualTo(before))
                .doesNotThrowAnyException());
    }

    /** Takes one that is at the chosen stage if there is one, else one in any transaction, else the last one used. */
    private void killConnection(Db db) {
        String stage = new String[] {"PREPARE TRANSACTION%", "COMMIT%", "%"}[random.nextInt(3)];
        Await.eventually(() -> assertThat(db.column("""
                SELECT pg_terminate_backend(pid) FROM (
                    SELECT pid FROM pg_stat_activity
                    WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()
                    ORDER BY query LIKE ? DESC, state <> 'idle' DESC, state_change DESC LIMIT 1) victim
                """, stage)).containsExactly(true));
    }
}
