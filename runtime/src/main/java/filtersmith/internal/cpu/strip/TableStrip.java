package filtersmith.internal.cpu.strip;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.Cancellation;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.backend.heap.SampleBytes;
import filtersmith.internal.cpu.rows.Words;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelDefinition;
import filtersmith.spi.KernelTraits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs a costly kernel of one integer sample through a table, which the filter keeps. The author's own method fills an
 * entry when its sample first turns up, so no other value can fault or loop.
 */
final class TableStrip implements Strip {
    /** No stored sample has these bits, as a NaN is canonical. Threads that race to replace them agree. */
    private static final int UNKNOWN = -1;

    /** A cheaper kernel is faster in vectors, unless it looks something up itself. */
    private static final int LEAST_COST = 24;

    /** What a call of the author's method costs beyond the kernel's own operations. */
    private static final int CALL_COST = 300;

    private record Key(KernelDefinition kernel, PixelType input, PixelType output) {}

    private record OneSample(int sample, Layout layout, int white) implements Pixels {
        @Override
        public int width() {
            return 1;
        }

        @Override
        public int height() {
            return 1;
        }

        @Override
        public boolean holdsIntegers() {
            return true;
        }

        @Override
        public double at(long x, long y, int channel) {
            Pixels.storedChannel(layout, channel);
            return sample;
        }
    }

    private final Call call;
    private final View input;
    private final View output;
    private final byte[] from;
    private final byte[] to;
    private final int left;
    private final int count;
    private final Object[] values;
    private final int[][] tables;
    private final @Nullable AlphaRows alpha;
    private final Cancellation cancellation = Cancellation.current();

    TableStrip(Call call, int left, int count) {
        this.call = call;
        this.input = call.inputs().get(0);
        this.output = call.output();
        this.from = HostMemory.arrayOf(input.memory());
        this.to = HostMemory.arrayOf(output.memory());
        this.left = left;
        this.count = count;
        this.values = call.binding().arguments().toArray();
        Key key = new Key(call.kernel(), input.type(), output.type());
        this.tables = call.binding().derived(key, int[][].class, () -> blankTables(call));
        this.alpha = call.writesAlpha() ? new AlphaRows(call, left, count) : null;
    }

    static boolean suits(KernelNode node, long pixels) {
        KernelTraits traits = node.kernel().traits();
        Shape input = node.inputs().get(0).shape();
        Shape output = node.shape();
        Mask mask = node.binding().masks().get(0);
        if (node.inputs().size() > 1
                || node.binding().definition().inputs().get(0).kind() != InputDefinition.Kind.WINDOW
                || mask.width() * mask.height() > 1
                || !input.type().isInteger()
                || output.type() == PixelType.F64
                || input.layout() != output.layout()
                || traits.positional()
                || (traits.namesChannels() && input.layout() != Layout.C1)) {
            return false;
        }
        boolean looksUp = !traits.computedArrays().isEmpty();
        double cost = traits.cost() + (traits.hasOpenLoop() ? CALL_COST : looksUp ? LEAST_COST : 0);
        double samples = (double) pixels * (traits.wholePixels() ? 1 : node.computedChannels());
        return cost >= LEAST_COST && samples * cost >= entries(input) * (cost + CALL_COST);
    }

    private static int entries(Shape input) {
        return 1 << (8 * input.type().bytes());
    }

    private static int[][] blankTables(Call call) {
        int[][] tables = new int[call.kernel().traits().wholePixels() ? 4 : 1]
                [entries(call.inputs().get(0).shape())];
        Arrays.stream(tables).forEach(table -> Arrays.fill(table, UNKNOWN));
        return tables;
    }

    @Override
    public void filter(int y) {
        int source = HostMemory.indexOf(input, left, y);
        int target = HostMemory.indexOf(output, left, y);
        int channels = output.layout().channels();
        boolean isOneRun = channels == 1 || (tables.length == 1 && call.computedChannels() == channels);
        if (isOneRun && input.type() == PixelType.U8 && output.type() == PixelType.U8) {
            lookUpBytes(source, target, count * channels);
        } else if (isOneRun) {
            lookUp(source, target, 0, 1, count * channels);
        } else {
            for (int channel = 0; channel < call.computedChannels(); channel++) {
                lookUp(source, target, channel, channels, count * channels);
            }
        }
        if (alpha != null) {
            alpha.write(y);
        }
    }

    private void lookUpBytes(int source, int target, int samples) {
        int[] table = tables[0];
        for (int i = 0; (i = lookUpKnown(table, from, source, to, target, i, samples)) < samples; ) {
            learn(table, from[source + i] & 0xFF, 0);
        }
    }

    /** Stops at an unknown entry, since a call would keep the loop from being unrolled. */
    private static int lookUpKnown(int[] table, byte[] in, int source, byte[] out, int target, int first, int end) {
        for (int i = first; i < end; i++) {
            int bits = table[in[source + i] & 0xFF];
            if (bits == UNKNOWN) {
                return i;
            }
            out[target + i] = (byte) bits;
        }
        return end;
    }

    private void lookUp(int source, int target, int channel, int step, int samples) {
        int[] table = tables[channel % tables.length];
        boolean readsBytes = input.type() == PixelType.U8;
        int size = output.type().bytes();
        byte[] in = from;
        byte[] out = to;
        for (int i = channel; i < samples; i += step) {
            int index = readsBytes ? in[source + i] & 0xFF : SampleBytes.getShort(in, source + 2 * i) & 0xFFFF;
            int known = table[index];
            int bits = known == UNKNOWN ? learn(table, index, channel) : known;
            if (size == 1) {
                out[target + i] = (byte) bits;
            } else if (size == 2) {
                SampleBytes.putShort(out, target + 2 * i, bits);
            } else {
                Words.putInt(out, target + 4 * i, bits);
            }
        }
    }

    private int learn(int[] table, int index, int channel) {
        cancellation.check();
        Pixels sample = new OneSample(
                input.type() == PixelType.S16 ? (short) index : index,
                input.layout(),
                input.type().opaque());
        KernelDefinition kernel = call.kernel();
        Object window = PlainRows.window(
                kernel.samples().get(0), sample, call.binding().masks().get(0), 0, 0, channel);
        byte[] stored = new byte[Integer.BYTES];
        SampleBytes.write(stored, 0, output.type(), kernel.method().call(new Object[] {window}, values, 0, 0, channel));
        int bits = Words.intAt(stored, 0);
        table[index] = bits;
        return bits;
    }
}
