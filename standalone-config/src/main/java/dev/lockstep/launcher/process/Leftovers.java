package dev.lockstep.launcher.process;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/**
 * Ends what an earlier launcher left running on a data folder whose lock we now hold. Processes are recognised by
 * naming that folder, never by a remembered id, which may be another program's by now.
 */
public final class Leftovers {
    private Leftovers() {}

    /** Kills at once: both servers recover from that, and a hung one would ignore anything milder. */
    public static void kill(Predicate<ProcessHandle> leftover) throws IOException, InterruptedException {
        boolean gone = Patience.within(Duration.ofSeconds(20), () -> {
            List<ProcessHandle> found =
                    ProcessHandle.allProcesses().filter(leftover).toList();
            found.forEach(ProcessHandle::destroyForcibly);
            return found.isEmpty();
        });
        if (!gone) {
            throw new Refusal("Processes %s of an earlier run still use the data folder, and cannot be ended. End them."
                    .formatted(ProcessHandle.allProcesses().filter(leftover).toList()));
        }
    }

    /** A process that has died has no arguments, even while its parent has not collected it. */
    public static boolean hasArgument(ProcessHandle process, String argument) {
        return process.info()
                .arguments()
                .filter(arguments -> List.of(arguments).contains(argument))
                .isPresent();
    }
}
