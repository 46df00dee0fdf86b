package dev.lockstep.runtime.messaging;

import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What has gone wrong with one message so far. The broker's delivery count would include other messages' failures. */
final class Tries {
    static final int MOST_ATTEMPTS = 10;

    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;
    private static final long LONGEST_LOOK_MILLIS = 250;

    /** It was in a round that failed, and so shares no other. */
    boolean alone;

    /** Its own round failed, and so it is only to be stored. */
    boolean salvage;

    /** Why it is to be a dead letter. */
    @Nullable
    String givenUp;

    Instant notBefore = Instant.MIN;

    private int attempts;
    private int unexplained;
    private int setbacks;
    private int looks;

    /** For deliveries of which this node knows nothing. The message may be what stopped the server. */
    void cameBefore(int times) {
        alone = true;
        salvage = true;
        unexplained = times;
    }

    /** A message that cannot be just stored must not stop the server for ever. */
    void giveUpIfItNeverComesBack() {
        if (unexplained >= MOST_ATTEMPTS && givenUp == null) {
            givenUp = "It was delivered " + unexplained + " times and never finished. It may be what stops the server.";
        }
    }

    void failed(String error) {
        if (++attempts < MOST_ATTEMPTS) {
            pause(FIRST_PAUSE_MILLIS << (attempts - 1));
        } else if (givenUp == null) {
            givenUp = "It failed " + MOST_ATTEMPTS + " times. The last error was " + error;
        } else {
            pause(LONGEST_PAUSE_MILLIS);
        }
    }

    /** Trouble that will pass uses up no attempt. The pause is not in step with others that met the same trouble. */
    void setBack() {
        long longest = Math.min(LONGEST_PAUSE_MILLIS, 10L << Math.min(setbacks++, 20));
        pause(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1));
    }

    void awaitGroup() {
        pause(Math.min(LONGEST_LOOK_MILLIS, 2L << Math.min(looks++, 20)));
    }

    private void pause(long millis) {
        notBefore = Instant.now().plusMillis(Math.min(millis, LONGEST_PAUSE_MILLIS));
    }
}
