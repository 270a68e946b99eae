package filtersmith.internal.cpu.objects;

import filtersmith.Connectivity;
import filtersmith.internal.cpu.threads.RowBands;

/**
 * Joins the runs of a bitmap into objects, by union-find. Runs are numbered from 1 in the order of a row scan, so a
 * pixel's run is a count of bits, and nothing is stored for a run but its parent. No parent comes after its child.
 */
final class RunForest {
    private final Bitmap bitmap;
    private final long diagonals;

    /** How many runs come before each row, and before the end. */
    private final int[] runsBefore;

    /** By run. An object's first run is its own parent. */
    final int[] parents;

    RunForest(Bitmap bitmap, Connectivity connectivity, RowBands bands) {
        this.bitmap = bitmap;
        this.diagonals = connectivity == Connectivity.EIGHT ? -1 : 0;
        this.runsBefore = new int[bitmap.height + 1];
        bands.walk(top -> y -> runsBefore[y + 1] = countRuns(y));
        for (int y = 0; y < bitmap.height; y++) {
            runsBefore[y + 1] += runsBefore[y];
        }
        this.parents = new int[runsBefore[bitmap.height] + 1];
        bands.walk(top -> y -> {
            plant(runsBefore[y] + 1, runsBefore[y + 1]);
            if (y > top) {
                joinUpwards(y);
            }
        });
        for (int seam = bands.bandHeight(); seam < bitmap.height; seam += bands.bandHeight()) {
            joinUpwards(seam);
        }
    }

    int runsBefore(int y) {
        return runsBefore[y];
    }

    /** Returns how many of a word's runs start at or before the lowest of some pixels. */
    static int startedBy(long starts, long pixels) {
        return Long.bitCount(starts & (pixels ^ (pixels - 1)));
    }

    private int countRuns(int y) {
        int runs = 0;
        long before = 0;
        for (int at = y * bitmap.stride, end = at + bitmap.stride; at < end; at++) {
            runs += Long.bitCount(Bitmap.starts(bitmap.words[at], before));
            before = bitmap.words[at];
        }
        return runs;
    }

    private void plant(int first, int last) {
        for (int run = first; run <= last; run++) {
            parents[run] = run;
        }
    }

    /** Two runs that touch do so where the later one starts, so each pair is met once. */
    private void joinUpwards(int y) {
        int upperRuns = runsBefore[y - 1];
        int lowerRuns = runsBefore[y];
        long upperBefore = 0;
        long lowerBefore = 0;
        for (int at = y * bitmap.stride, end = at + bitmap.stride; at < end; at++) {
            long upper = bitmap.words[at - bitmap.stride];
            long lower = bitmap.words[at];
            long upperStarts = Bitmap.starts(upper, upperBefore);
            long lowerStarts = Bitmap.starts(lower, lowerBefore);
            long contacts = (lowerStarts & (upper | (Bitmap.shifted(upper, upperBefore) & diagonals)))
                    | (upperStarts & (lower | (Bitmap.shifted(lower, lowerBefore) & diagonals)));
            while (contacts != 0) {
                contacts = joinEasily(parents, contacts, upperRuns, upperStarts, lowerRuns, lowerStarts);
                if (contacts != 0) {
                    join(upperRuns + startedBy(upperStarts, contacts), lowerRuns + startedBy(lowerStarts, contacts));
                    contacts &= contacts - 1;
                }
            }
            upperRuns += Long.bitCount(upperStarts);
            lowerRuns += Long.bitCount(lowerStarts);
            upperBefore = upper;
            lowerBefore = lower;
        }
    }

    /** Takes the contacts that need no climbing, which are most, and returns those from the first that does. */
    private static long joinEasily(
            int[] parents, long contacts, int upperRuns, long upperStarts, int lowerRuns, long lowerStarts) {
        long left = contacts;
        for (; left != 0; left &= left - 1) {
            int above = parents[upperRuns + startedBy(upperStarts, left)];
            int lower = lowerRuns + startedBy(lowerStarts, left);
            if (parents[lower] == lower) {
                parents[lower] = above;
            } else if (parents[lower] != above) {
                break;
            }
        }
        return left;
    }

    /** Rem's algorithm: it climbs both paths at once, and splices them as it goes. */
    private void join(int upper, int lower) {
        int one = lower;
        int other = upper;
        while (parents[one] != parents[other]) {
            if (parents[one] < parents[other]) {
                int swapped = one;
                one = other;
                other = swapped;
            }
            int next = parents[one];
            parents[one] = parents[other];
            one = next;
        }
    }
}
