package filtersmith.cli.internal.messages;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Guesses what a mistyped word was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    /** Returns " Did you mean 'x'?", or nothing if no known word is close. */
    public static String didYouMean(String typed, Collection<String> known) {
        return known.stream()
                .filter(word -> isClose(lower(typed), lower(word)))
                .min(Comparator.comparingInt(word -> distance(lower(typed), lower(word))))
                .map(word -> " Did you mean '" + word + "'?")
                .orElse("");
    }

    private static String lower(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    private static boolean isClose(String typed, String word) {
        return distance(typed, word) <= Math.max(1, word.length() / 3)
                || (typed.length() >= 3 && word.startsWith(typed))
                || (word.length() >= 3 && typed.startsWith(word));
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
