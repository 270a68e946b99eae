package filtersmith.internal.cuda.plan;

import filtersmith.Mask;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Divides one call's output into tiles, whose windows lie wholly inside their images, and the frame around them. */
final class TileGrid {
    static final int BYTES = 40;
    static final int THREADS = 128;
    private static final int WARP = 32;
    private static final int CACHE_LINE_BYTES = 128;

    private final Task task;
    private final TileShape shape;
    /** The call's images, without their memory. */
    private final List<View> inputs = new ArrayList<>();

    private final View output;
    private final int outputAccess;
    private final Alignment alignment;

    // The interior, in samples and rows of the output.
    private int firstSample;
    private int endSample;
    private int firstRow;
    private int endRow;
    /** Where some input ends, halo aside. */
    private int endOfInputs;

    TileGrid(Task task, TileShape shape, boolean reachesSides, Call call) {
        this.task = task;
        this.shape = shape;
        call.inputs().forEach(input -> inputs.add(input.withoutMemory()));
        output = call.output().withoutMemory();
        outputAccess = Format.accessFor(shape.rowBytes(task, task.output()));
        int channels = task.output().channels();
        int stride = shape.flat() ? 1 : channels;
        endSample = output.width() * channels;
        endOfInputs = endSample;
        endRow = output.height();
        for (int i = 0; i < task.inputs().size(); i++) {
            Task.Input input = task.inputs().get(i);
            keepInside(call.inputs().get(i), input.mask(), input.format().halfSize() ? 2 : 1);
            stride = input.format().halfSize() ? 2 * channels : stride;
        }
        if (task.stages().size() > 1) {
            Reach later = task.reachAfter(task.first());
            firstSample += later.left() * channels;
            endSample = Math.max(0, endSample - later.right() * channels);
            firstRow += later.up();
            endRow = Math.max(0, endRow - later.down());
        }
        if (stride > channels) {
            firstSample = Format.ceilDiv(firstSample, stride) * stride;
            firstRow += firstRow % 2;
            endRow -= endRow % 2;
        }
        alignment = align(call, stride);
        if (reachesSides && alignment == Alignment.ALL_ALIGNED) {
            firstSample %= shape.samples();
            endSample = endOfInputs;
        }
    }

    private void keepInside(View input, Mask mask, int scale) {
        long channels = task.output().channels();
        long edge = (long) scale * (input.parentWidth() - input.x());
        long right = edge - (mask.width() - 1 - mask.anchorX());
        long bottom = (long) scale * (input.parentHeight() - input.y()) - (mask.height() - 1 - mask.anchorY());
        firstSample = (int) Math.max(firstSample, (mask.anchorX() - (long) input.x()) * channels);
        endSample = (int) Math.max(0, Math.min(endSample, right * channels));
        endOfInputs = (int) Math.max(0, Math.min(endOfInputs, edge * channels));
        firstRow = Math.max(firstRow, mask.anchorY() - input.y());
        endRow = (int) Math.max(0, Math.min(endRow, bottom));
    }

    /** Moves the first tile right until the output is aligned, and if possible the inputs too. */
    private Alignment align(Call call, int stride) {
        int outputAligned = -1;
        for (int sample = firstSample; sample < firstSample + shape.samples(); sample += stride) {
            if (!isAligned(output, task.output(), sample)) {
                continue;
            }
            boolean all = true;
            for (int i = 0; i < task.inputs().size(); i++) {
                all &= isAligned(call.inputs().get(i), task.inputs().get(i).format(), sample);
            }
            if (all) {
                firstSample = sample;
                return Alignment.ALL_ALIGNED;
            }
            outputAligned = outputAligned < 0 ? sample : outputAligned;
        }
        firstSample = Math.max(firstSample, outputAligned);
        return outputAligned < 0 ? Alignment.NONE_ALIGNED : Alignment.OUTPUT_ALIGNED;
    }

    private boolean isAligned(View view, Format format, int sample) {
        long bytes = shape.flat()
                ? (long) sample * format.type().bytes()
                : (long) (sample / task.output().channels() / (format.halfSize() ? 2 : 1)) * format.pixelBytes();
        return ((view.offset() + bytes) | view.step()) % Format.accessFor(shape.rowBytes(task, format)) == 0;
    }

    /** Returns whether another call of the same task has this grid too. */
    boolean serves(Call call) {
        boolean alike = call.output().liesLike(output);
        for (int i = 0; i < inputs.size(); i++) {
            alike &= call.inputs().get(i).liesLike(inputs.get(i));
        }
        return alike;
    }

    Alignment alignment() {
        return alignment;
    }

    /** Writes the {@code fs::TileGrid} and launches. */
    void launch(ByteBuffer to, int at, Launcher launcher) {
        // Shifted rows: a warp's first tile only feeds the next, and the last bytes of a row fall to the frame.
        int feeders = alignment == Alignment.NONE_ALIGNED ? 1 : 0;
        int columns = (endSample - firstSample) / shape.samples();
        int left = firstSample + feeders * shape.samples();
        int right = firstSample
                + columns * shape.samples()
                - feeders * outputAccess / output.type().bytes();
        int top = firstRow;
        int bottom = endRow;
        if (right <= left || bottom - top < shape.rows()) {
            columns = left = right = top = bottom = 0;
        }
        int rows = Format.ceilDiv(bottom - top, shape.rows());
        int idle = feeders == 0 ? idleColumns() : 0;
        int blockColumns = feeders == 0 && columns + idle <= WARP / 2 ? WARP / 2 : WARP;
        int blockRows = THREADS / blockColumns;
        long frameSamples = (long) output.width() * task.output().channels() * output.height()
                - (long) (right - left) * (bottom - top);
        int frameBlocks = Format.ceilDiv(frameSamples, THREADS);
        int gridColumns = columns == 0 ? frameBlocks : Format.ceilDiv(columns + idle - feeders, blockColumns - feeders);
        int frameBlockRows = Format.ceilDiv(frameBlocks, gridColumns);
        to.putInt(at, firstSample)
                .putInt(at + 4, firstRow)
                .putInt(at + 8, columns)
                .putInt(at + 12, rows);
        to.putInt(at + 16, left).putInt(at + 20, top).putInt(at + 24, right).putInt(at + 28, bottom);
        to.putInt(at + 32, frameBlockRows).putInt(at + 36, idle);
        launcher.launch(
                0, gridColumns, (long) frameBlockRows + Format.ceilDiv(rows, blockRows), blockColumns, blockRows, 0);
    }

    /** Returns how many tiles would fit between the start of a cache line and the first tile. */
    private int idleColumns() {
        long first = output.offset() + (long) firstSample * output.type().bytes();
        return (int) (first % CACHE_LINE_BYTES) / shape.rowBytes(task, task.output());
    }
}
