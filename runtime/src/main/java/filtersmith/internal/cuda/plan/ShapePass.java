package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Takes the minimum or maximum under a large mask that is no rectangle; see shapes.cuh. */
final class ShapePass implements FirstPass {
    private static final int ROWS = 16;
    private static final int PIECE_ROWS = 32;
    private static final int LEVELS = 5;
    private static final int TABLE_ROW_BYTES = 1024;
    private static final int JOB_BYTES = 40;

    private final Mask mask;
    private final int channels;
    private final int threads;
    private final int pieceColumns;
    private final int blockRows;
    private final Temporary temporary;
    private final int jobAt;
    private final int entry;

    static boolean suits(Reducer reducer) {
        return reducer.isExtreme() && !reducer.input().full();
    }

    private static int threadsFor(Reducer reducer) {
        return TABLE_ROW_BYTES / reducer.accumulatorBytes();
    }

    /** The threads that only hold a piece's halo are at most half of a block. */
    private static int pieceColumnsFor(Reducer reducer) {
        Task.Input input = reducer.input();
        return Math.min(
                input.mask().width(), threadsFor(reducer) / 2 / input.format().channels());
    }

    static double readsOfEachSample(Reducer reducer) {
        Mask mask = reducer.input().mask();
        double pieces = (double) Format.ceilDiv(mask.height(), PIECE_ROWS)
                * Format.ceilDiv(mask.width(), pieceColumnsFor(reducer));
        return pieces * (ROWS + PIECE_ROWS) / ROWS;
    }

    ShapePass(Reducer reducer, Arguments arguments, Glue glue) {
        Format format = reducer.input().format();
        mask = reducer.input().mask();
        channels = format.channels();
        threads = threadsFor(reducer);
        pieceColumns = pieceColumnsFor(reducer);
        blockRows = reducer.lanesAccumulator().equals(Reducer.PAIR) ? 2 * ROWS : ROWS;
        Struct struct = arguments.struct();
        temporary = new Temporary(format.sample(), format.type().bytes(), channels, struct);
        int name = struct.size();
        jobAt = struct.add("fs::ShapeJob", "job" + name, JOB_BYTES);
        IntStream.Builder pieces = IntStream.builder();
        int count = 0;
        for (int top = 0; top < mask.height(); top += PIECE_ROWS) {
            for (int left = 0; left < mask.width(); left += pieceColumns) {
                count += addPiece(left, top, pieces) ? 1 : 0;
            }
        }
        struct.pointTo(jobAt, Primitives.bytes(pieces.build().toArray()));
        struct.bytes().putInt(jobAt + 24, count).putInt(jobAt + 36, workers());
        int in = reducer.input().index();
        entry = glue.addKernel(
                "shape" + name,
                String.valueOf(threads),
                "  fs::reduceShape<In" + in + ", " + threads + ">("
                        + reducer.down(arguments, reducer.lanesAccumulator()) + ", a.in" + in + ", a.job" + name
                        + ");\n");
    }

    /** Writes the runs of one piece by level, and returns whether it has any. */
    private boolean addPiece(int left, int top, IntStream.Builder pieces) {
        List<List<Integer>> levels = new ArrayList<>();
        IntStream.range(0, LEVELS).forEach(unused -> levels.add(new ArrayList<>()));
        int dx = left - mask.anchorX();
        int dy = top - mask.anchorY();
        for (int column = 0; column < pieceColumns; column++) {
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
        pieces.add(dx).add(dy);
        for (List<Integer> offsets : levels) {
            pieces.add(offsets.size() / 2);
            offsets.forEach(pieces::add);
        }
        return true;
    }

    private int workers() {
        return threads - (pieceColumns - 1) * channels;
    }

    @Override
    public Temporary temporary() {
        return temporary;
    }

    @Override
    public long scratchBytes(Call call) {
        return temporary.bytes(call.output().width(), call.output().height());
    }

    @Override
    public void launch(Call call, long scratch, ByteBuffer to, Launcher launcher) {
        int width = call.output().width();
        int rows = call.output().height();
        long start = temporary.start(scratch, 0);
        temporary.put(to, start, width, 0, rows);
        to.putLong(jobAt + 8, start).putLong(jobAt + 16, temporary.step(width));
        to.putInt(jobAt + 28, width * channels).putInt(jobAt + 32, rows);
        launcher.launch(
                entry,
                Format.ceilDiv((long) width * channels, workers()),
                Format.ceilDiv(rows, blockRows),
                threads,
                1,
                0);
    }
}
