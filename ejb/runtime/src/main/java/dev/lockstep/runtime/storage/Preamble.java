package dev.lockstep.runtime.storage;

import org.jspecify.annotations.Nullable;

/** A setting for one transaction that travels with its next query, which saves a round trip. */
public final class Preamble {

    private @Nullable String owed;

    public void owe(String setting) {
        owed = setting;
    }

    /** Sends it by itself, if no query has taken it along. */
    public void send(Database database) {
        if (owed != null) {
            database.execute(owed);
            owed = null;
        }
    }

    String before(String query) {
        String both = owed == null ? query : owed + "; " + query;
        owed = null;
        return both;
    }
}
