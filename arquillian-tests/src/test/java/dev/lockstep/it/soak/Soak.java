package dev.lockstep.it.soak;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        showDefaultValues = true,
        description = "Runs bank transfers while killing the server, its databases and single connections.")
public final class Soak implements Callable<Integer> {
    /** With no transfer finishing for this long, the server counts as stuck. A restart's time is not counted. */
    private static final Duration STUCK = Duration.ofSeconds(60);

    /** A node's fault takes so long that the next ones' moments pass. So many transfers finish between two even then. */
    private static final int BETWEEN_FAULTS_OF_A_FARM = 100;

    @Option(names = "--seed", description = "Chooses the transfers, the faults and their moments.")
    long seed = 1;

    @Option(names = "--faults", description = "Default: 100, or 25 on two nodes.")
    Integer faults;

    @Option(
            names = "--transfers",
            description =
                    "The fewest that must finish: orders go on until the last fault. Default: 100,000, or 20,000 on two nodes.")
    Integer transfers;

    @Option(names = "--minutes", description = "The run fails if the transfers take longer.")
    int minutes = 30;

    @Option(
            names = "--layout",
            description = "single; or two nodes, which are also frozen and restarted in turn: cluster, outside_broker.")
    Site.Layout layout = Site.Layout.SINGLE;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    private Instant begun;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Soak())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        faults = Objects.requireNonNullElse(faults, isFarm() ? 25 : 100);
        transfers = Objects.requireNonNullElse(transfers, isFarm() ? 20_000 : 100_000);
        if (faults < 0 || transfers < 1 || minutes < 1) {
            System.err.println("--transfers and --minutes must be at least 1, and --faults at least 0.");
            return 2;
        }
        try (var site = new Site(layout)) {
            site.start();
            List<String> complaints = run(site);
            complaints.forEach(complaint -> System.out.println("FAILED: " + complaint));
            System.out.println(
                    complaints.isEmpty()
                            ? "PASSED"
                            : "The logs are in "
                                    + site.nodes.stream()
                                            .map(node -> node.folder().logs())
                                            .toList());
            return complaints.isEmpty() ? 0 : 1;
        }
    }

    private List<String> run(Site site) throws Exception {
        var bank = new Bank(site);
        bank.open();
        var ledger = new Ledger(seed, transfers);
        var random = new Random(seed);
        var saboteur = new Saboteur(site, random);
        var complaints = new ArrayList<String>();
        begun = Instant.now();
        try (var customers = new Customers(site, ledger)) {
            try {
                sabotage(saboteur, ledger, random);
                ledger.faultsAreOver();
                await(ledger, ledger::isSettled, true);
            } catch (TooLittleWork slow) {
                System.out.println(slow.getMessage() + " The audit follows.");
                complaints.add(slow.getMessage());
            }
            // Also after a run that was too slow: books that are still moving would not balance.
            customers.stopOrdering();
            // Between two brokers, a receipt is on neither's queue.
            await(
                    ledger,
                    () -> bank.isQuiet()
                            && ledger.hasAllReceipts()
                            && ledger.receipted().size() >= bank.completed(),
                    false);
        } catch (TooLittleWork stuck) {
            complaints.add(stuck.getMessage());
        }
        System.out.printf("Seed %d, %d s. Faults: %s.%n%s%n", seed, seconds(), saboteur.tally(), ledger.summary());
        System.out.printf("%,d turns shared a commit.%n", bank.sharedTurns());
        complaints.addAll(ledger.complaints());
        complaints.addAll(bank.audit(ledger));
        return complaints;
    }

    private void sabotage(Saboteur saboteur, Ledger ledger, Random random) throws InterruptedException, TooLittleWork {
        int[] moments = random.ints(faults, 0, transfers).sorted().toArray();
        List<Fault> plan = isFarm() ? Fault.planForFarm(faults, random) : Fault.plan(faults, random);
        for (int i = 0; i < faults; i++) {
            int moment = Math.max(moments[i], isFarm() ? ledger.finished() + BETWEEN_FAULTS_OF_A_FARM : 0);
            await(ledger, () -> ledger.finished() >= moment, true);
            Thread.sleep(random.nextInt(100));
            System.out.printf("%4d s %,9d finished  fault %d: %s%n", seconds(), ledger.finished(), i + 1, plan.get(i));
            saboteur.inflict(plan.get(i));
        }
    }

    private void await(Ledger ledger, BooleanSupplier condition, boolean timed)
            throws InterruptedException, TooLittleWork {
        int finished = -1;
        Instant moved = Instant.now();
        while (!condition.getAsBoolean()) {
            if (ledger.finished() > finished) {
                finished = ledger.finished();
                moved = Instant.now();
            }
            if (Instant.now().isAfter(moved.plus(STUCK))) {
                throw new TooLittleWork("Nothing finished for %d s, after %,d.".formatted(STUCK.toSeconds(), finished));
            }
            if (timed && seconds() > minutes * 60L) {
                throw new TooLittleWork("Only %,d transfers finished in %d minutes.".formatted(finished, minutes));
            }
            Thread.sleep(20);
        }
    }

    private boolean isFarm() {
        return layout != Site.Layout.SINGLE;
    }

    private long seconds() {
        return Duration.between(begun, Instant.now()).toSeconds();
    }

    private static final class TooLittleWork extends Exception {
        private static final long serialVersionUID = 1L;

        TooLittleWork(String message) {
            super(message);
        }
    }
}
