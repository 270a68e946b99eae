package filtersmith.internal.cpu.measure;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.HostMemory;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.internal.cpu.threads.RowBands;
import filtersmith.internal.graph.KernelNode;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.graph.Tally;
import filtersmith.internal.graph.TallyLayout;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.KernelTraits;
import java.util.Arrays;

/**
 * Measures with a kernel that sees one 8-bit sample and nothing else. It counts how often each value occurs. The author's
 * method then runs where each value first does, and what it adds counts that many times.
 */
public final class ByteCensus {
    private static final int VALUES = 256;

    /** The bytes after which it looks for new values. */
    private static final int STRETCH = 1 << 16;

    /** Below this, calling the method for each value takes longer than the row loop. */
    private static final int FEWEST_PIXELS = 64 * 1024;

    private static final long UNSEEN = Long.MAX_VALUE;

    private final View image;
    private final byte[] bytes;
    private final int channels;

    /** Bytes take turns between three or four histograms, so that equal neighbours do not wait. Each sees one channel. */
    private final int[][] lanes;

    /** By channel and value: the first place, counted from the region's corner. */
    private final long[] firsts;

    /** The first row whose values have not been looked at, and the bytes that were counted since. */
    private int pendingRow;

    private long pendingBytes;

    private ByteCensus(View image, int top) {
        this.image = image;
        this.bytes = HostMemory.arrayOf(image.memory());
        this.channels = image.layout().channels();
        this.lanes = new int[channels == 3 ? 3 : 4][VALUES];
        this.firsts = new long[channels * VALUES];
        this.pendingRow = top;
        Arrays.fill(firsts, UNSEEN);
    }

    public static boolean suits(KernelNode node, long pixels) {
        KernelTraits traits = node.kernel().traits();
        Shape input = node.inputs().get(0).shape();
        Shape grid = node.shape();
        Mask mask = node.binding().masks().get(0);
        return node.inputs().size() == 1
                && node.binding().definition().inputs().get(0).kind() == InputDefinition.Kind.WINDOW
                && mask.width() * mask.height() == 1
                && input.type() == PixelType.U8
                && input.layout() == grid.layout()
                && !traits.positional()
                && (!traits.namesChannels() || input.layout() == Layout.C1)
                && pixels >= FEWEST_PIXELS;
    }

    static Tally tallyOf(Call call, int threads) {
        View image = call.inputs()
                .get(0)
                .region(0, 0, call.output().width(), call.output().height());
        RowBands bands = RowBands.of(image, threads);
        ByteCensus[] parts = new ByteCensus[bands.count()];
        bands.walk(top -> {
            ByteCensus part = new ByteCensus(image, top);
            parts[top / bands.bandHeight()] = part;
            return y -> part.count(y, y + 1 == bands.bottom(top));
        });
        Tally tally = new Tally(call.tally());
        PlainRows rows = new PlainRows(call);
        for (int entry = 0; entry < call.computedChannels() * VALUES; entry++) {
            long first = UNSEEN;
            long times = 0;
            for (ByteCensus part : parts) {
                first = Math.min(first, part.firsts[entry]);
                times += part.timesOf(entry);
            }
            if (times > 0) {
                rows.measureAlike(TallyLayout.xOf(first), TallyLayout.yOf(first), entry / VALUES, times, tally);
            }
        }
        return tally;
    }

    private void count(int y, boolean isLast) {
        int length = image.width() * channels;
        int start = HostMemory.indexOf(image, 0, y);
        int whole = length - length % lanes.length;
        if (lanes.length == 3) {
            count(bytes, start, start + whole, lanes[0], lanes[1], lanes[2]);
        } else {
            count(bytes, start, start + whole, lanes[0], lanes[1], lanes[2], lanes[3]);
        }
        for (int i = whole; i < length; i++) {
            lanes[0][bytes[start + i] & 0xFF]++;
        }
        pendingBytes += length;
        if (pendingBytes >= STRETCH || isLast) {
            findFirsts();
            pendingRow = y + 1;
            pendingBytes = 0;
        }
    }

    private static void count(byte[] bytes, int start, int end, int[] first, int[] second, int[] third) {
        for (int i = start; i < end; i += 3) {
            first[bytes[i] & 0xFF]++;
            second[bytes[i + 1] & 0xFF]++;
            third[bytes[i + 2] & 0xFF]++;
        }
    }

    private static void count(byte[] bytes, int start, int end, int[] first, int[] second, int[] third, int[] fourth) {
        for (int i = start; i < end; i += 4) {
            first[bytes[i] & 0xFF]++;
            second[bytes[i + 1] & 0xFF]++;
            third[bytes[i + 2] & 0xFF]++;
            fourth[bytes[i + 3] & 0xFF]++;
        }
    }

    private int timesOf(int entry) {
        int times = 0;
        for (int lane = entry / VALUES; lane < lanes.length; lane += channels) {
            times += lanes[lane][entry % VALUES];
        }
        return times;
    }

    /** Reads the pending rows again, until it has met each value that is new. */
    private void findFirsts() {
        for (int channel = 0; channel < channels; channel++) {
            int missing = 0;
            for (int entry = channel * VALUES; entry < (channel + 1) * VALUES; entry++) {
                missing += firsts[entry] == UNSEEN && timesOf(entry) > 0 ? 1 : 0;
            }
            for (int y = pendingRow; missing > 0; y++) {
                missing -= noteFirsts(y, channel);
            }
        }
    }

    private int noteFirsts(int y, int channel) {
        int found = 0;
        int start = HostMemory.indexOf(image, 0, y) + channel;
        for (int x = 0; x < image.width(); x++) {
            int entry = channel * VALUES + (bytes[start + x * channels] & 0xFF);
            if (firsts[entry] == UNSEEN) {
                firsts[entry] = TallyLayout.place(x, y);
                found++;
            }
        }
        return found;
    }
}
