package dev.lockstep.it.transactions;

import dev.lockstep.it.harness.ServerTest;

/** The base of tests that are told as a {@link Story}. */
public abstract class StoryTest extends ServerTest {
    protected Story story(String prefix) {
        return new Story(unique(prefix), server, second);
    }
}
