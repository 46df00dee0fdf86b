package dev.lockstep.runtime.instances;

import dev.lockstep.core.interpreter.WorkflowError;
import dev.lockstep.core.values.ValueReader;
import dev.lockstep.core.values.ValueWriter;
import dev.lockstep.runtime.storage.Document;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A workflow's error, as it is stored and as it is shown. */
public final class Errors {
    private Errors() {}

    public static Map<String, @Nullable Object> toValue(WorkflowError error) {
        return Document.of("type", error.type())
                .and("message", error.message())
                .and("data", error.data())
                .and("step", error.step())
                .toMap();
    }

    public static void write(WorkflowError error, ValueWriter out) {
        out.writeString(error.type());
        out.writeString(error.message());
        out.writeValue(error.data());
        out.writeValue(error.step());
    }

    public static WorkflowError read(ValueReader in) {
        return new WorkflowError(in.readString(), in.readString(), in.readValue(), (String) in.readValue());
    }

    static byte[] encode(WorkflowError error) {
        ValueWriter out = new ValueWriter();
        write(error, out);
        return out.toBytes();
    }

    public static WorkflowError decode(byte[] stored) {
        return read(new ValueReader(stored));
    }
}
