package filtersmith.internal.cpu.strip;

import filtersmith.Border;
import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.ColumnBlock;
import filtersmith.internal.cpu.rows.Padding;
import filtersmith.internal.cpu.rows.PixelCopies;
import filtersmith.internal.cpu.rows.RowShape;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.Area;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.RowLoop;
import filtersmith.spi.SampledImage;

/**
 * Runs a kernel that only returns its sampler's pixels at even steps, such as a crop, a flip or a transposition. Its
 * loop of places runs for two pixels of each row, which is then copied in runs of whole pixels.
 */
final class MoveStrip extends LoopStrip {
    private final View source;
    private final Border border;
    private final Area readable;
    private final int width;
    private final long[] places = new long[2];
    private final byte[] constant;
    private final byte[] packed;
    private final ColumnBlock columns;

    /** The columns or the rows that a row of the strip reads, counted in the source's parent. */
    private record Course(long start, long step, int size) {
        long at(int pixel) {
            return start + pixel * step;
        }

        /** Returns how far apart the stand-ins of a run lie. */
        long stepAt(int pixel) {
            return at(pixel) >= 0 && at(pixel) < size ? step : 0;
        }

        /** Returns for how many pixels from this one on that holds. */
        long runFrom(int pixel, Border.Mode border) {
            long passed = step < 0 ? size - 1 - at(pixel) : at(pixel);
            if (step == 0) {
                return Long.MAX_VALUE;
            } else if (passed >= 0 && passed < size) {
                return (size - 1 - passed) / Math.abs(step) + 1;
            } else if (border != Border.Mode.CONSTANT && border != Border.Mode.REPLICATE) {
                return 1;
            }
            return passed < 0 ? (-1 - passed) / Math.abs(step) + 1 : Long.MAX_VALUE;
        }
    }

    MoveStrip(Call call, RowLoop places, int left, int count) {
        super(call, places, left, 2, 1);
        this.source = call.inputs().get(0);
        this.border = call.binding().border();
        this.readable = source.readable(border.mode());
        this.width = count;
        this.constant = new byte[source.pixelBytes()];
        PixelType type = source.type();
        for (int channel = 0; channel < source.layout().channels(); channel++) {
            SampleBytes.write(constant, channel * type.bytes(), type, border.sample(channel, type));
        }
        this.columns = new ColumnBlock(HostMemory.arrayOf(source.memory()), source.parentWidth(), source.pixelBytes());
        this.packed = (byte[]) RowShape.packed(count, source.pixelBytes()).newRow();
    }

    static boolean suits(KernelNode node) {
        Shape input = node.inputs().get(0).shape();
        return input.type() == node.shape().type()
                && input.layout() == node.shape().layout()
                && node.computedChannels() == input.layout().channels();
    }

    @Override
    public void filter(int y) {
        row = y;
        loop.run(this);
        int firstX = (int) (places[0] >> Integer.SIZE);
        int firstY = (int) places[0];
        int stepX = (int) (places[1] >> Integer.SIZE) - firstX;
        int stepY = (int) places[1] - firstY;
        long lastX = firstX + (width - 1L) * stepX;
        long lastY = firstY + (width - 1L) * stepY;
        if (lastX != (int) lastX
                || lastY != (int) lastY
                || !readable.contains(firstX, firstY)
                || !readable.contains(lastX, lastY)) {
            // The places wrap round, or the row has a fault to report.
            new PlainRows(call).filter(y, left, width);
            return;
        }
        Course across = new Course((long) source.x() + firstX, stepX, source.parentWidth());
        Course down = new Course((long) source.y() + firstY, stepY, source.parentHeight());
        byte[] output = HostMemory.arrayOf(call.output().memory());
        int start = HostMemory.indexOf(call.output(), left, y);
        if (stepX == 1 && stepY == 0 && source.type().isInteger()) {
            gather(across, down, output, start);
            return;
        }
        gather(across, down, packed, 0);
        int length = width * source.pixelBytes();
        if (!source.type().isInteger()) {
            Words.canonicaliseNan(packed, source.type(), length);
        }
        System.arraycopy(packed, 0, output, start, length);
    }

    private void gather(Course across, Course down, byte[] to, int start) {
        byte[] image = HostMemory.arrayOf(source.memory());
        int size = source.pixelBytes();
        for (int i = 0; i < width; ) {
            int run = (int)
                    Math.min(width - i, Math.min(across.runFrom(i, border.mode()), down.runFrom(i, border.mode())));
            int column = border.standIn(across.at(i), across.size);
            int line = border.standIn(down.at(i), down.size);
            if (column < 0 || line < 0) {
                PixelCopies.gather(constant, 0, 0, size, run, to, start + i * size);
            } else {
                int first = (int) (source.origin() + line * source.step()) + column * size;
                long stride = run == 1 ? size : across.stepAt(i) * size + down.stepAt(i) * source.step();
                if (run > 1 && across.step == 0 && down.stepAt(i) != 0) {
                    columns.gather(first, (int) stride, column, run, to, start + i * size);
                } else {
                    PixelCopies.gather(image, first, (int) stride, size, run, to, start + i * size);
                }
            }
            i += run;
        }
    }

    @Override
    public Object results(int index) {
        return places;
    }

    @Override
    public int channel() {
        return 0;
    }

    @Override
    public SampledImage sampler(int input) {
        return new Padding(call, input, left, width).sampled();
    }

    @Override
    public <T> T tap(int input, int dx, int dy, int channel, T buffer) {
        throw new IllegalStateException("A move has no windows.");
    }

    @Override
    public Object[][] lines(int input) {
        throw new IllegalStateException("A move has no windows.");
    }

    @Override
    public Object reduction(int index, int channel) {
        throw new IllegalStateException("A move has no reductions.");
    }
}
