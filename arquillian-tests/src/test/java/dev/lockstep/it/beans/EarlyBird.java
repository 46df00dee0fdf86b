package dev.lockstep.it.beans;

import dev.lockstep.api.Workflows;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;
import java.nio.file.Files;

/** Starts a workflow while the server boots after the crash, when the engine may not have started yet. */
@Singleton
@Startup
public class EarlyBird {
    @Inject
    Workflows workflows;

    @PostConstruct
    void start() {
        if (Files.exists(Crashers.file(Crashers.CRASHED))) {
            workflows.start("early-bird", null);
        }
    }
}
