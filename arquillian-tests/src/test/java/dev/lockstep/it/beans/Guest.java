package dev.lockstep.it.beans;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.api.WorkflowStep;
import dev.lockstep.api.Workflows;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The bean of an archive that comes and goes. Each edition of the archive has its name in a resource. */
@Stateless
public class Guest {
    private static final String LOADER = "guest.loader.";

    @PersistenceContext
    EntityManager em;

    @Inject
    Workflows workflows;

    public record Visit(String tag, List<Integer> numbers) {}

    @WorkflowStep("visit")
    public Visit visit(Visit visit) throws IOException {
        String edition = edition();
        em.persist(Note.of(visit.tag(), visit.numbers().get(0), edition));
        System.getProperties().put(LOADER + edition, new WeakReference<>(Guest.class.getClassLoader()));
        return visit;
    }

    @WorkflowStep("linger")
    public CompletionStage<String> linger(String tag) throws IOException {
        String edition = edition();
        em.persist(Note.of(tag, edition, edition));
        return edition.equals("old") ? new CompletableFuture<>() : CompletableFuture.completedFuture(edition);
    }

    @WorkflowStep("isCollected")
    public boolean isCollected(String edition) {
        System.gc();
        return ((WeakReference<?>) System.getProperties().get(LOADER + edition)).get() == null;
    }

    private static String edition() throws IOException {
        try (InputStream name = Guest.class.getResourceAsStream("/edition")) {
            return new String(name.readAllBytes(), UTF_8);
        }
    }
}
