package dev.lockstep.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Checks passwords, and pays for the slow hash once for each. Only one hash is computed at a time, which bounds both the
 * rate of guessing and its cost, and locks nobody out: a password that was right before does not queue.
 */
final class Guesses {
    private static final int MOST_REMEMBERED = 10_000;
    /** Each holds one of the threads that serve all callers. */
    private static final int MOST_WAITING = 16;

    private final String pepper = UUID.randomUUID().toString();
    private final Set<String> right = ConcurrentHashMap.newKeySet();
    private final Set<String> wrong = ConcurrentHashMap.newKeySet();
    private final ReentrantLock hashing = new ReentrantLock(true);
    private final Map<String, Integer> waiting = new HashMap<>();

    /** Throws when too many other passwords are waiting to be checked. */
    boolean isRight(String password, String hash) throws InterruptedException, TimeoutException {
        String guess = fingerprint(pepper + hash + password);
        if (!right.contains(guess) && !wrong.contains(guess)) {
            queue(guess);
            try {
                check(guess, password, hash);
            } finally {
                leave(guess);
            }
        }
        return right.contains(guess);
    }

    private void check(String guess, String password, String hash) throws InterruptedException, TimeoutException {
        if (!hashing.tryLock(10, SECONDS)) {
            throw new TimeoutException();
        }
        try {
            if (!right.contains(guess) && !wrong.contains(guess)) {
                Set<String> verdict = Passwords.matches(password, hash) ? right : wrong;
                if (verdict.size() >= MOST_REMEMBERED) {
                    verdict.clear();
                }
                verdict.add(guess);
            }
        } finally {
            hashing.unlock();
        }
    }

    /** Many callers with one password, as after a start, count as one. */
    private synchronized void queue(String guess) throws TimeoutException {
        if (waiting.size() >= MOST_WAITING && !waiting.containsKey(guess)) {
            throw new TimeoutException();
        }
        waiting.merge(guess, 1, Integer::sum);
    }

    private synchronized void leave(String guess) {
        waiting.remove(guess, 1);
        waiting.computeIfPresent(guess, (key, callers) -> callers - 1);
    }

    private static String fingerprint(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has SHA-256.", e);
        }
    }
}
