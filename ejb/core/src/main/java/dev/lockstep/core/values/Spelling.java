package dev.lockstep.core.values;

import java.util.Collection;
import java.util.Locale;

/** Finds the name that was probably meant. */
public final class Spelling {
    private static final int LONGEST_WORD = 100;

    private Spelling() {}

    /** " Did you mean 'x'?", or nothing when no known name is close. */
    public static String suggest(String word, Collection<String> known) {
        if (word.length() > LONGEST_WORD) {
            return "";
        }
        String typed = word.toLowerCase(Locale.ROOT);
        String best = null;
        int bestDistance = Math.min(3, (word.length() + 1) / 3);
        for (String name : known) {
            if (Math.abs(name.length() - word.length()) > bestDistance || name.equals(word)) {
                continue;
            }
            int distance = distance(typed, name.toLowerCase(Locale.ROOT));
            // Ties go by the alphabet, so that the answer does not depend on a set's order.
            if (distance < bestDistance || (distance == bestDistance && (best == null || name.compareTo(best) < 0))) {
                best = name;
                bestDistance = distance;
            }
        }
        return best == null ? "" : " Did you mean '" + best + "'?";
    }

    /** How many letters must be added, dropped, changed or swapped with their neighbour. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
