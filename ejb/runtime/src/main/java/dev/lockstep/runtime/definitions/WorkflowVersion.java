package dev.lockstep.runtime.definitions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import java.io.Serializable;
import java.time.Instant;

/** A definition as it was written. Never changed, since instances stay on their version. */
@Entity
@IdClass(WorkflowVersion.Key.class)
public class WorkflowVersion {
    public record Key(String workflow, int version) implements Serializable {}

    @Id
    private String workflow;

    @Id
    private int version;

    private String source;
    private Instant deployedAt;
    private String deployedBy;

    protected WorkflowVersion() {}

    WorkflowVersion(Workflow of, String source, Instant deployedAt, String deployedBy) {
        this.workflow = of.name();
        this.version = of.version();
        this.source = source;
        this.deployedAt = deployedAt;
        this.deployedBy = deployedBy;
    }

    public String workflow() {
        return workflow;
    }

    public int version() {
        return version;
    }

    public String source() {
        return source;
    }

    public Instant deployedAt() {
        return deployedAt;
    }

    public String deployedBy() {
        return deployedBy;
    }
}
