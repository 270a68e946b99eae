package filtersmith.internal.cpu.objects;

import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.cpu.threads.RowBands;
import filtersmith.internal.graph.Hysteresis;
import java.util.stream.IntStream;

/** Hysteresis: keeps the objects above a low level that have a seed, which is a pixel above a high one. */
public final class SeededRuns {
    /** Eight pixels of 0 or 255, by their bits. */
    private static final long[] BYTES = IntStream.range(0, 256)
            .mapToLong(bits -> IntStream.range(0, Byte.SIZE)
                    .mapToLong(bit -> (((bits >> bit) & 1) * 0xFFL) << (Byte.SIZE * bit))
                    .sum())
            .toArray();

    private final Bitmap bitmap;
    private final RunForest forest;

    /** By run: -1 if it is kept, and else 0. */
    private final byte[] kept;

    private SeededRuns(Bitmap bitmap, RunForest forest) {
        this.bitmap = bitmap;
        this.forest = forest;
        this.kept = new byte[forest.parents.length];
    }

    public static void write(Hysteresis hysteresis, View input, View output, int threads) {
        RowBands bands = RowBands.of(input, threads);
        Bitmap bitmap = Bitmap.ofAbove(input, hysteresis.lowFor(input.type()), bands);
        Bitmap seeds = Bitmap.ofAbove(input, hysteresis.highFor(input.type()), bands);
        SeededRuns runs = new SeededRuns(bitmap, new RunForest(bitmap, hysteresis.connectivity(), bands));
        bands.walk(top -> y -> runs.sow(seeds, y));
        runs.spread();
        byte[] bytes = HostMemory.arrayOf(output.memory());
        bands.walk(top -> y -> runs.paint(y, bytes, HostMemory.indexOf(output, 0, y)));
    }

    private void sow(Bitmap seeds, int y) {
        int runs = forest.runsBefore(y);
        long before = 0;
        for (int at = y * bitmap.stride, end = at + bitmap.stride; at < end; at++) {
            long starts = Bitmap.starts(bitmap.words[at], before);
            for (long sown = Bitmap.starts(seeds.words[at], 0); sown != 0; sown &= sown - 1) {
                kept[runs + RunForest.startedBy(starts, sown)] = -1;
            }
            runs += Long.bitCount(starts);
            before = bitmap.words[at];
        }
    }

    /** Goes up to the first run of each object, and then down to all. */
    private void spread() {
        int[] parents = forest.parents;
        for (int run = parents.length - 1; run > 0; run--) {
            if (kept[run] != kept[parents[run]] && kept[run] != 0) {
                kept[parents[run]] = -1;
            }
        }
        for (int run = 1; run < parents.length; run++) {
            kept[run] = kept[parents[run]];
        }
    }

    private void paint(int y, byte[] bytes, int start) {
        int runs = forest.runsBefore(y);
        long before = 0;
        for (int index = 0; index < bitmap.stride; index++) {
            long word = bitmap.words[y * bitmap.stride + index];
            long starts = Bitmap.starts(word, before);
            long chosen = 0;
            for (long pixels = word; pixels != 0; ) {
                long later = pixels & (pixels + Long.lowestOneBit(pixels));
                chosen |= (pixels ^ later) & kept[runs + RunForest.startedBy(starts, pixels)];
                pixels = later;
            }
            int left = index * Long.SIZE;
            expand(chosen, bytes, start + left, Math.min(Long.SIZE, bitmap.width - left));
            runs += Long.bitCount(starts);
            before = word;
        }
    }

    private static void expand(long word, byte[] bytes, int start, int pixels) {
        if (pixels == Long.SIZE) {
            for (int x = 0; x < Long.SIZE; x += Byte.SIZE) {
                Words.putLong(bytes, start + x, BYTES[(int) (word >>> x) & 0xFF]);
            }
        } else {
            for (int x = 0; x < pixels; x++) {
                bytes[start + x] = (byte) -((word >>> x) & 1);
            }
        }
    }
}
