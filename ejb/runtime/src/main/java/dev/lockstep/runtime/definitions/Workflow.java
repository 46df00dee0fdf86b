package dev.lockstep.runtime.definitions;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A workflow's name, its newest version, and whether it may start. */
@Entity
public class Workflow {
    @Id
    private String name;

    private int version;
    private boolean active;

    protected Workflow() {}

    Workflow(String name) {
        this.name = name;
        this.active = true;
    }

    public String name() {
        return name;
    }

    public int version() {
        return version;
    }

    public boolean isActive() {
        return active;
    }

    void advance() {
        version++;
    }

    void setActive(boolean active) {
        this.active = active;
    }
}
