package dev.lockstep.runtime.messaging;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The messages that one {@link Receiver} holds, in the order in which they came. */
final class Hand {
    static final int LARGEST_ROUND = 500;

    private static final int MOST_MESSAGES = 1000;
    private static final long MOST_BYTES = 4 * 1024 * 1024;

    private final Set<Held> messages = new LinkedHashSet<>();
    private long bytes;

    void add(Held held) {
        messages.add(held);
        bytes += held.size();
    }

    void remove(Held held) {
        messages.remove(held);
        bytes -= held.size();
    }

    boolean isEmpty() {
        return messages.isEmpty();
    }

    boolean isFull() {
        return messages.size() >= MOST_MESSAGES || bytes >= MOST_BYTES;
    }

    /** The messages for the next round: the oldest that is ready, and with it those that may share. */
    List<Held> next(Predicate<Held> mayShare, Predicate<Held> groupIsFree) {
        Instant now = Instant.now();
        List<Held> members = new ArrayList<>();
        Set<String> waiting = new HashSet<>();
        for (Held held : messages) {
            String group = held.incoming.group();
            if (group != null && waiting.contains(group)) {
                continue;
            }
            if (held.tries.notBefore.isAfter(now) || !groupIsFree.test(held)) {
                if (group != null) {
                    waiting.add(group);
                }
            } else if (mayShare.test(held)) {
                members.add(held);
                if (members.size() == LARGEST_ROUND) {
                    break;
                }
            } else {
                return members.isEmpty() ? List.of(held) : members;
            }
        }
        return members;
    }

    /** How long nothing can become ready, up to a limit. */
    Duration rest(Duration longest) {
        Instant now = Instant.now();
        Instant until = now.plus(longest);
        Set<String> groups = new HashSet<>();
        for (Held held : messages) {
            String group = held.incoming.group();
            if ((group == null || groups.add(group)) && held.tries.notBefore.isBefore(until)) {
                until = held.tries.notBefore;
            }
        }
        return until.isAfter(now) ? Duration.between(now, until) : Duration.ZERO;
    }
}
