package dev.lockstep.it.beans;

import dev.lockstep.api.RecoverableResource;
import dev.lockstep.api.StepContext;
import dev.lockstep.api.WorkflowStep;
import dev.lockstep.it.harness.IdleResource;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Steps that are under way when the server dies. What must outlast it is in files in its data folder. */
@ApplicationScoped
public class Crashers implements RecoverableResource {
    static final String PREPARED = "crashers.prepared";
    static final String COMMITTED = "crashers.committed";
    static final String CRASHED = "crashers.crashed";

    private final Set<String> pendingKeys = ConcurrentHashMap.newKeySet();
    private final XAResource recovering = new FileResource(false);

    @Resource(lookup = "java:/TransactionManager")
    TransactionManager transactions;

    /** Never completes before the crash, and yields its idempotency key after it. */
    @WorkflowStep(value = "pend", transactional = false)
    public CompletionStage<String> pend(StepContext step) {
        pendingKeys.add(step.idempotencyKey());
        return Files.exists(file(CRASHED))
                ? CompletableFuture.completedFuture(step.idempotencyKey())
                : new CompletableFuture<>();
    }

    @WorkflowStep("census")
    public Map<String, Integer> census() {
        return Map.of(
                "pending", pendingKeys.size(),
                "keys", pendingKeys.hashCode(),
                "threads", ManagementFactory.getThreadMXBean().getThreadCount());
    }

    @WorkflowStep("enlistAndDieAtCommit")
    public void enlist() throws Exception {
        transactions.getTransaction().enlistResource(new FileResource(true));
    }

    @Override
    public XAResource forRecovery() {
        return recovering;
    }

    static Path file(String name) {
        return Path.of(System.getProperty("jboss.server.base.dir"), name);
    }

    private record Branch(int getFormatId, String global, String branch) implements Xid {
        @Override
        public byte[] getGlobalTransactionId() {
            return HexFormat.of().parseHex(global);
        }

        @Override
        public byte[] getBranchQualifier() {
            return HexFormat.of().parseHex(branch);
        }
    }

    /** Holds one branch: a file that is renamed when the branch commits. */
    private record FileResource(boolean haltsAtCommit) implements IdleResource {
        @Override
        public int prepare(Xid xid) {
            HexFormat hex = HexFormat.of();
            List<String> parts = List.of(
                    String.valueOf(xid.getFormatId()),
                    hex.formatHex(xid.getGlobalTransactionId()),
                    hex.formatHex(xid.getBranchQualifier()));
            io(() -> Files.write(file(PREPARED), parts));
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {
            if (haltsAtCommit) {
                io(() -> Files.createFile(file(CRASHED)));
                Runtime.getRuntime().halt(9);
            }
            io(() -> Files.move(file(PREPARED), file(COMMITTED)));
        }

        @Override
        public void rollback(Xid xid) {
            io(() -> Files.deleteIfExists(file(PREPARED)));
        }

        @Override
        public Xid[] recover(int flag) {
            if (haltsAtCommit || !Files.exists(file(CRASHED)) || !Files.exists(file(PREPARED))) {
                return new Xid[0];
            }
            List<String> parts = io(() -> Files.readAllLines(file(PREPARED)));
            return new Xid[] {new Branch(Integer.parseInt(parts.get(0)), parts.get(1), parts.get(2))};
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return equals(other);
        }
    }

    private interface Io<T> {
        T run() throws IOException;
    }

    private static <T> T io(Io<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
