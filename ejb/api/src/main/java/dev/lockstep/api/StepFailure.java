package dev.lockstep.api;

import jakarta.ejb.ApplicationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An error that the workflow can catch by its type. What the step did in the transaction is rolled back. */
@ApplicationException(rollback = true)
public class StepFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Pattern DOTTED = Pattern.compile("[^\\s.]++(?:\\.[^\\s.]++)*+");

    private final String type;
    private final transient @Nullable Object data;

    /** @param type dotted, such as {@code stock.short}, which {@code error: stock} also catches */
    public StepFailure(String type, String message) {
        this(type, message, null);
    }

    /** @param data anything that a step could return; the workflow sees it as the error's {@code data} */
    public StepFailure(String type, String message, @Nullable Object data) {
        super(message);
        if (!DOTTED.matcher(type).matches()) {
            throw new IllegalArgumentException(
                    "'" + type + "' is not an error type. Write dotted words, as in stock.short.");
        }
        this.type = type;
        this.data = data;
    }

    public final String type() {
        return type;
    }

    public final @Nullable Object data() {
        return data;
    }
}
