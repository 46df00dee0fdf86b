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
    final List<CallSite> sites = new ArrayList<>();

    @Nullable
    Target target;

    /** Set while they are being written, and so afterwards if that failed. */
    boolean writing;

    private long characters;

    /** Whether it was the writing of these rows that failed their transaction. */
    public boolean wereRefused() {
        return writing;
    }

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
        sites.add(into.site());
        characters += insert.boundCharacters();
    }

    void clear() {
        target = null;
        inserts.clear();
        sites.clear();
        writing = false;
        characters = 0;
    }
}
