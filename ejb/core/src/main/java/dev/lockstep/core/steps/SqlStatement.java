package dev.lockstep.core.steps;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * An author's SQL, as the lexer found it.
 *
 * @param jdbc with a {@code ?} for each parameter
 * @param parameters in order, once for each use
 * @param words its unquoted words, in lower case
 * @param mistakes those that the lexer met
 */
record SqlStatement(String jdbc, List<String> parameters, List<String> words, List<String> mistakes) {
    private static final Set<String> TRANSACTION_CONTROL =
            Set.of("begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release");
    private static final Set<String> SESSION_CONTROL =
            Set.of("set", "reset", "discard", "prepare", "deallocate", "listen", "unlisten", "load");
    private static final Set<String> QUERIES = Set.of("select", "with", "values", "table", "show");
    private static final Set<String> CHANGES = Set.of("insert", "update", "delete", "merge", "into");

    /** Why it cannot be a step. */
    List<String> objections(boolean insideTransaction) {
        List<String> all = new ArrayList<>(mistakes);
        String first = word(0);
        boolean local = first.equals("set") && (word(1).equals("local") || word(1).equals("constraints"));
        boolean aboutTransaction = word(1).equals("transaction") || word(2).equals("transaction");
        if (words.isEmpty() && mistakes.isEmpty()) {
            all.add("'sql' needs a statement, as text.");
        } else if (TRANSACTION_CONTROL.contains(first) || (SESSION_CONTROL.contains(first) && aboutTransaction)) {
            all.add("The engine begins and ends transactions, so a statement cannot. Use a 'transaction' step.");
        } else if (local && !insideTransaction) {
            all.add("This setting lasts until the commit, so it belongs inside a 'transaction'. Move it into one.");
        } else if (SESSION_CONTROL.contains(first) && !local) {
            all.add(first.toUpperCase(Locale.ROOT) + " would change a connection that other instances use next."
                    + " For a setting, use SET LOCAL inside a 'transaction'.");
        }
        return all;
    }

    /** As far as can be told: a query may still call a function that writes. */
    boolean writes() {
        for (int i = 1; i < words.size(); i++) {
            boolean lock = word(i - 1).equals("for") || word(i - 1).equals("key");
            if (CHANGES.contains(word(i)) && !lock) {
                return true;
            }
        }
        return !QUERIES.contains(word(0));
    }

    private String word(int index) {
        return index < words.size() ? words.get(index) : "";
    }
}
