package dev.lockstep.launcher.remote;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Durations;
import dev.lockstep.launcher.terminal.Output;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Follows an instance until it ends or faults, and says how it is getting on. */
final class WaitOptions {
    private static final Set<String> UNDER_WAY = Set.of("running", "waiting", "suspended");

    /** How old the news of progress may get. The end is heard of at once. */
    private static final long LOOK_MILLIS = 2000;

    @Option(
            names = "--wait",
            description = "Waits until the instance ends or faults, and fails unless it completes.",
            order = 80)
    boolean wait;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            converter = Length.class,
            description = "Waits at most this long, such as 30s, and then fails. The instance goes on.",
            order = 81)
    @Nullable
    Duration timeout;

    static final class Length implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return Durations.parse(text);
            } catch (BadValue e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    boolean isAsked() {
        return wait || timeout != null;
    }

    /** The instance as it is after the wait, if one was asked for. */
    Answer follow(Answer first, Client client, Output output) {
        Instant began = Instant.now();
        Answer instance = first;
        String said = "";
        while (isAsked() && isUnderWay(instance)) {
            String standing = InstanceText.standing(instance);
            if (!standing.equals(said)) {
                output.note(instance.text("id") + " is " + standing);
                said = standing;
            }
            long millis = LOOK_MILLIS;
            if (timeout != null) {
                millis = Math.min(
                        millis,
                        timeout.minus(Duration.between(began, Instant.now())).toMillis());
                if (millis <= 0) {
                    output.note("It has not ended within " + Durations.format(timeout) + ", and goes on.");
                    break;
                }
            }
            instance = client.get(Client.instance(instance.text("id")) + "?wait=" + millis + "ms");
        }
        return instance;
    }

    /** Follows the instance that a command has set going, shows it, and says whether all is well with it. */
    boolean conclude(Answer first, Client client, Output output) {
        Answer instance = follow(first, client, output);
        InstanceText.brief(instance, output);
        return isCompleted(instance) || (!isAsked() && isUnderWay(instance));
    }

    static boolean isCompleted(Answer instance) {
        return instance.text("status").equals("completed");
    }

    private static boolean isUnderWay(Answer instance) {
        return UNDER_WAY.contains(instance.text("status"));
    }
}
