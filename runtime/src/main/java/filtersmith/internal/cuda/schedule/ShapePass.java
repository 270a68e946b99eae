package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.Mask;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Takes the minimum or maximum under a large mask that is no rectangle; see shapes.cuh. */
public record ShapePass(int threads, int channels, int blockRows) implements RunShape.Method {
    private static final int ROWS = 16;
    private static final int PIECE_ROWS = 32;
    private static final int LEVELS = 5;
    private static final int TABLE_ROW_BYTES = 1024;

    private static final double READ = 20;
    private static final double RUN = 6;

    static ShapePass of(ReductionKind reduction) {
        return new ShapePass(
                TABLE_ROW_BYTES / reduction.accumulator().bytes(),
                reduction.input().format().channels(),
                reduction.runAccumulator(true) == Scalar.PAIR ? 2 * ROWS : ROWS);
    }

    /** The threads that only hold a piece's halo are at most half of a block. */
    private int pieceColumns(Mask mask) {
        return Math.min(mask.width(), threads / 2 / channels);
    }

    public int workers(Mask mask) {
        return threads - (pieceColumns(mask) - 1) * channels;
    }

    @Override
    public double cost(Mask mask) {
        return READ * readsOfEachSample(mask) + RUN * mask.width();
    }

    @Override
    public double readsOfEachSample(Mask mask) {
        double pieces = (double) ceilDiv(mask.height(), PIECE_ROWS) * ceilDiv(mask.width(), pieceColumns(mask));
        return pieces * (ROWS + PIECE_ROWS) / ROWS;
    }

    /** Cuts the mask into pieces, lists those that have a cell on, and returns their number. */
    public int listPieces(Mask mask, IntConsumer list) {
        int count = 0;
        for (int top = 0; top < mask.height(); top += PIECE_ROWS) {
            for (int left = 0; left < mask.width(); left += pieceColumns(mask)) {
                count += listPiece(mask, left - mask.anchorX(), top - mask.anchorY(), list) ? 1 : 0;
            }
        }
        return count;
    }

    /** Lists the runs of one piece by level, and returns whether it has any. */
    private boolean listPiece(Mask mask, int dx, int dy, IntConsumer list) {
        List<List<Integer>> levels =
                Stream.<List<Integer>>generate(ArrayList::new).limit(LEVELS).toList();
        for (int column = 0; column < pieceColumns(mask); column++) {
            int length = 0;
            for (int row = 0; row <= PIECE_ROWS; row++) {
                if (row < PIECE_ROWS && mask.isOn(dx + column, dy + row)) {
                    length++;
                } else if (length > 0) {
                    int level = Math.min(LEVELS - 1, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(length));
                    levels.get(level).add((row - length) * threads + column * channels);
                    levels.get(level).add((row - (1 << level)) * threads + column * channels);
                    length = 0;
                }
            }
        }
        if (levels.stream().allMatch(List::isEmpty)) {
            return false;
        }
        list.accept(dx);
        list.accept(dy);
        for (List<Integer> offsets : levels) {
            list.accept(offsets.size() / 2);
            offsets.forEach(list::accept);
        }
        return true;
    }
}
