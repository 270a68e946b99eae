package filtersmith.internal.cpu.rows;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.heap.HostPixels;
import filtersmith.internal.backend.heap.PlainRows;
import filtersmith.spi.NumberKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of one input that a strip of the output reads, and the buffers that it is read through. */
public final class ChannelInput {
    private record CacheKey(int channel, SampleEncoding encoding, int capacity) {}

    private final Call call;
    private final int input;
    private final int count;
    private final Mask mask;
    private final NumberKind kind;
    private final Padding padding;
    private final Map<CacheKey, RowCache> caches = new HashMap<>();
    private final @Nullable RowCache[] windowCaches = new RowCache[4];
    private final @Nullable Object[] samplers = new Object[4];
    private final List<Object> tapBuffers = new ArrayList<>();
    private final WindowReader reader;
    private int tapsInUse;
    private int row;

    public ChannelInput(Call call, int input, int left, int count) {
        this.call = call;
        this.input = input;
        this.count = count;
        this.mask = call.binding().masks().get(input);
        this.kind = call.kernel().samples().get(input);
        this.padding = new Padding(call, input, left, count);
        this.reader = new WindowReader(mask, this::windowCache);
    }

    /** Returns the number of output pixels in a row of the strip. */
    public int count() {
        return count;
    }

    public Mask mask() {
        return mask;
    }

    /** Returns the type in which the kernel sees samples. */
    public NumberKind kind() {
        return kind;
    }

    public PixelType type() {
        return call.inputs().get(input).type();
    }

    public Layout layout() {
        return call.inputs().get(input).layout();
    }

    /** Moves to an output row, and takes back the taps that were handed out. */
    public void moveTo(int y) {
        row = y;
        tapsInUse = 0;
        reader.moveTo(y);
    }

    public Object tap(int dx, int dy, int channel) {
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        boolean inside = column >= 0 && column < mask.width() && line >= 0 && line < mask.height();
        if (!inside || !Pixels.hasChannel(layout(), channel)) {
            return RowArrays.empty(kind);
        }
        Object padded = windowCache(channel).row(row, line);
        if (column == 0) {
            return padded;
        }
        if (tapsInUse == tapBuffers.size()) {
            tapBuffers.add(RowArrays.create(kind, count));
        }
        return RowArrays.shifted(padded, column, tapBuffers.get(tapsInUse++), count);
    }

    public WindowReader reader() {
        return reader;
    }

    public Object sampler(int channel) {
        Object sampler = samplers[channel];
        if (sampler == null) {
            Pixels pixels =
                    new HostPixels(call.inputs().get(input), call.binding().border());
            sampler = PlainRows.sampler(kind, pixels, channel);
            samplers[channel] = sampler;
        }
        return sampler;
    }

    /** Returns the cached rows of a stored channel. */
    public RowCache cache(int channel, SampleEncoding encoding, boolean wholeWindow) {
        RowShape shape = RowShape.of(encoding.kind(), padding.length);
        int capacity = RowCache.capacity(padding, shape, wholeWindow);
        return caches.computeIfAbsent(
                new CacheKey(channel, encoding, capacity),
                key -> new RowCache(padding, shape, capacity, new ChannelLoader(padding, channel, encoding)));
    }

    private RowCache windowCache(int channel) {
        int stored = Pixels.storedChannel(layout(), channel);
        RowCache cache = windowCaches[stored];
        if (cache == null) {
            cache = cache(stored, SampleEncoding.plain(kind), true);
            windowCaches[stored] = cache;
        }
        return cache;
    }
}
