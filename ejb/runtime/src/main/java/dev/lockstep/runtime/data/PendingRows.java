package dev.lockstep.runtime.data;

import dev.lockstep.runtime.turns.CallSite;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New rows of one table that wait, within their transaction, to be written in one round trip. See {@link Tables}. */
public final class PendingRows {

    private static final int MOST = 256;
    private static final int MOST_CHARACTERS = 1_000_000;

    /** Where the rows go, and on whose terms. */
    record Target(Tables.Place place, CallSite site) {}

    final List<TableStatement> inserts = new ArrayList<>();

    @Nullable
    Target target;

    private long characters;

    boolean takes(Tables.Place place, TableStatement insert) {
        return target == null
                || (target.place().equals(place)
                        && inserts.get(0).isLike(insert)
                        && inserts.size() < MOST
                        && characters < MOST_CHARACTERS);
    }

    void add(Target into, TableStatement insert) {
        target = into;
        inserts.add(insert);
        characters += insert.boundCharacters();
    }

    void clear() {
        target = null;
        inserts.clear();
        characters = 0;
    }
}
