package dev.lockstep.it.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lockstep.it.harness.Await;
import dev.lockstep.it.harness.Db;
import dev.lockstep.it.harness.Postgres;
import dev.lockstep.it.harness.Server;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;

/** Kills things, and returns when they are running again. It does not wait for recovery, so faults overlap that. */
final class Saboteur {
    /** Longer than the lock expiry, and than the brokers wait for a silent peer. */
    private static final Duration FROZEN = Duration.ofSeconds(15);

    private final Site site;
    private final Server server;
    private final Postgres savings;
    private final Random random;
    private final Map<Fault, Integer> tally = new EnumMap<>(Fault.class);
    private int turns;

    Saboteur(Site site, Random random) {
        this.site = site;
        this.server = site.nodes.get(0);
        this.savings = site.savings;
        this.random = random;
    }

    Map<Fault, Integer> tally() {
        return tally;
    }

    void inflict(Fault fault) throws InterruptedException {
        switch (fault) {
            case SERVER -> {
                Server node = nextNode();
                node.kill();
                site.boot(node);
            }
            case FREEZE -> freeze(nextNode());
            case ORDERLY_RESTART -> {
                Server node = nextNode();
                node.stop();
                site.boot(node);
            }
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

    private Server nextNode() {
        return site.nodes.get(turns++ % site.nodes.size());
    }

    private static void freeze(Server node) throws InterruptedException {
        node.signal("STOP");
        try {
            Thread.sleep(FROZEN.toMillis());
        } finally {
            node.signal("CONT");
        }
    }

    private void killEnginePostgres() {
        if (site.shared != null) {
            site.shared.kill();
            site.shared.start();
            return;
        }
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
