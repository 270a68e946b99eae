package filtersmith.internal.cpu.rows;

import filtersmith.Mask;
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

    /** The output pixels in a row of the strip. */
    public final int count;

    /** The type in which the kernel sees samples. */
    public final NumberKind kind;

    public final Padding padding;
    private final Map<CacheKey, RowCache> caches = new HashMap<>();
    private final @Nullable RowCache[] windowCaches = new RowCache[4];
    private final @Nullable Object[] samplers = new Object[4];
    private final List<Object> tapBuffers = new ArrayList<>();
    private final WindowReader reader;
    private int tapsInUse;
    private int row;

    public ChannelInput(Call call, int input, int left, int count) {
        this.count = count;
        this.kind = call.kernel().samples().get(input);
        this.padding = new Padding(call, input, left, count);
        this.reader = new WindowReader(padding.mask, this::windowCache);
    }

    /** Moves to an output row, and takes back the taps that were handed out. */
    public void moveTo(int y) {
        row = y;
        tapsInUse = 0;
        reader.moveTo(y);
    }

    public Object tap(int dx, int dy, int channel) {
        Mask mask = padding.mask;
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        boolean inside = column >= 0 && column < mask.width() && line >= 0 && line < mask.height();
        if (!inside || !Pixels.hasChannel(padding.view.layout(), channel)) {
            return RowArrays.create(kind, 0);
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
            Pixels pixels = new HostPixels(padding.view, padding.border);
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
        int stored = Pixels.storedChannel(padding.view.layout(), channel);
        RowCache cache = windowCaches[stored];
        if (cache == null) {
            cache = cache(stored, SampleEncoding.plain(kind), true);
            windowCaches[stored] = cache;
        }
        return cache;
    }
}
