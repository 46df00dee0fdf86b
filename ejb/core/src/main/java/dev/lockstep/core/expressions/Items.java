package dev.lockstep.core.expressions;

import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list in the making, which is refused as soon as it is too large. */
final class Items {
    private final Evaluation in;
    private final List<@Nullable Object> items = new ArrayList<>();
    private long bytes;

    Items(Evaluation in) {
        this.in = in;
    }

    void add(@Nullable Object value) {
        bytes += Values.size(value);
        Values.checkSize(bytes);
        items.add(value);
    }

    int size() {
        return items.size();
    }

    List<@Nullable Object> toList() {
        return in.list(items.toArray());
    }
}
