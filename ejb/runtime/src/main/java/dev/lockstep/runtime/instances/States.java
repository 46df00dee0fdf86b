package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.Execution;
import dev.lockstep.core.interpreter.SavedState;
import dev.lockstep.core.language.BadDefinition;
import dev.lockstep.core.language.Definition;
import dev.lockstep.core.values.BadValue;
import dev.lockstep.runtime.definitions.Definitions;
import dev.lockstep.runtime.storage.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.IntFunction;

/** Turns an instance's stored state into an {@link Execution}, and back. */
@ApplicationScoped
public class States {
    @Inject
    Database database;

    @Inject
    Definitions definitions;

    /** Throws {@link BadValue} if the state cannot be read. */
    public Execution load(Instance instance) {
        IntFunction<Definition> versions = versions(instance);
        return Execution.load(
                versions.apply(instance.version),
                instance.state,
                name -> part(instance, name),
                instance.identity(),
                versions);
    }

    /** With no execution if the state cannot be read. */
    public InstanceView view(Instance instance) {
        try {
            return new InstanceView(instance, load(instance));
        } catch (BadValue | BadDefinition unreadable) {
            return new InstanceView(instance, null);
        }
    }

    public IntFunction<Definition> versions(Instance instance) {
        return version -> definitions.version(instance.workflow, version).definition();
    }

    /** Writes the state's large parts, and puts the rest in the row. */
    public void save(Instance instance, Execution execution) {
        SavedState saved = execution.save();
        boolean wasLabelled = instance.labels != null;
        instance.keep(saved.state(), execution);
        // Labels never change once they have been evaluated.
        if (!wasLabelled && instance.labels != null) {
            database.update(
                    "insert into lockstep.label select ?, unnest(?), ? on conflict do nothing",
                    instance.id,
                    instance.labels,
                    instance.workflow);
        }
        if (!saved.dropped().isEmpty()) {
            database.update(
                    "delete from lockstep.state_part where instance_id = ? and name = any (?)",
                    instance.id,
                    saved.dropped().toArray(String[]::new));
        }
        database.batch(
                "insert into lockstep.state_part (instance_id, name, content) values (?, ?, ?) on conflict do nothing",
                saved.added().entrySet().stream()
                        .map(part -> new Object[] {instance.id, part.getKey(), part.getValue()})
                        .toList());
    }

    private byte[] part(Instance instance, String name) {
        byte[] content = database.first(
                "select content from lockstep.state_part where instance_id = ? and name = ?",
                row -> row.getBytes(1),
                instance.id,
                name);
        if (content == null) {
            throw new BadValue("part " + name + " of the state is missing");
        }
        return content;
    }
}
