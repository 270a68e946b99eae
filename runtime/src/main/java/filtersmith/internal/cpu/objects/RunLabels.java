package filtersmith.internal.cpu.objects;

import filtersmith.internal.backend.View;
import filtersmith.internal.cpu.rows.RowArrays;
import filtersmith.internal.cpu.threads.RowBands;
import filtersmith.internal.graph.Labelling;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Numbers the objects of an image, and paints each run with its object's number. */
public final class RunLabels {
    /** Filling a run takes about as long as painting this many pixels one by one. */
    private static final int PIXELS_PER_FILL = 12;

    private final Bitmap bitmap;
    private final RunForest forest;

    /** By run, in the place of its parent. */
    private final int[] labels;

    private RunLabels(Bitmap bitmap, RunForest forest) {
        this.bitmap = bitmap;
        this.forest = forest;
        this.labels = forest.parents;
    }

    public static void write(Labelling labelling, View input, View output, int threads) {
        RowBands bands = RowBands.of(input, threads);
        Bitmap bitmap = Bitmap.ofNonZero(input, bands);
        RunLabels runs = new RunLabels(bitmap, new RunForest(bitmap, labelling.connectivity(), bands));
        labelling.checkCount(runs.number());
        bands.walk(top -> runs.painter(output));
    }

    private int number() {
        int objects = 0;
        for (int run = 1; run < labels.length; run++) {
            int parent = labels[run];
            labels[run] = parent == run ? ++objects : labels[parent];
        }
        return objects;
    }

    private IntConsumer painter(View output) {
        OutputRow stored = new OutputRow(output);
        Object row = RowArrays.create(RowArrays.kindOf(output.type()), bitmap.width);
        int[] whole = new int[bitmap.width];
        return y -> {
            if (forest.runsBefore(y + 1) - forest.runsBefore(y) > bitmap.width / PIXELS_PER_FILL) {
                paintPixels(y, whole);
                RowArrays.converted(whole, row, whole.length);
            } else {
                paintRuns(y, row);
            }
            stored.store(row, y);
        };
    }

    private void paintRuns(int y, Object row) {
        RowArrays.fill(row, 0, bitmap.width, 0);
        for (int run = forest.runsBefore(y) + 1, end = 0; run <= forest.runsBefore(y + 1); run++) {
            int start = bitmap.nextSet(y, end);
            end = bitmap.nextClear(y, start);
            RowArrays.fill(row, start, end, labels[run]);
        }
    }

    private void paintPixels(int y, int[] row) {
        Arrays.fill(row, 0);
        int runs = forest.runsBefore(y);
        long before = 0;
        for (int index = 0; index < bitmap.stride; index++) {
            long word = bitmap.words[y * bitmap.stride + index];
            long starts = Bitmap.starts(word, before);
            for (long pixels = word; pixels != 0; pixels &= pixels - 1) {
                row[index * Long.SIZE + Long.numberOfTrailingZeros(pixels)] =
                        labels[runs + RunForest.startedBy(starts, pixels)];
            }
            runs += Long.bitCount(starts);
            before = word;
        }
    }
}
