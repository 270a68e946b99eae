package filtersmith.internal.cpu.rows;

import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.Pixels;
import filtersmith.internal.backend.Call;
import filtersmith.spi.NumberKind;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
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

    /** By the kind of their rows, and by stored channel. */
    private final Map<NumberKind, @Nullable RowCache[]> windowCaches = new EnumMap<>(NumberKind.class);

    private Object @Nullable [][] lines;
    private int linesAreFor = -1;

    public ChannelInput(Call call, int input, int left, int count) {
        this.count = count;
        this.kind = call.kernel().samples().get(input);
        this.padding = new Padding(call, input, left, count);
        if (padding.ring != null && !call.node().samples(input)) {
            padding.ring.offer(padding);
        }
    }

    /** Does {@link Row#tap} for an output row. */
    public Object tap(int y, int dx, int dy, int channel, Object buffer) {
        Mask mask = padding.mask;
        int column = dx + mask.anchorX();
        int line = dy + mask.anchorY();
        boolean inside = column >= 0 && column < mask.width() && line >= 0 && line < mask.height();
        if (!inside || !Pixels.hasChannel(padding.view.layout(), channel)) {
            return RowArrays.create(RowArrays.kindOfRow(buffer), 0);
        }
        return RowArrays.shifted(
                windowCache(RowArrays.kindOfRow(buffer), channel).row(y, line), column, buffer, count);
    }

    /** Does {@link Row#lines} for an output row. */
    public Object[][] lines(int y) {
        Layout layout = padding.view.layout();
        if (lines == null) {
            Class<?> row = RowArrays.create(kind, 0).getClass();
            lines = (Object[][]) Array.newInstance(row, 4, padding.mask.height());
            Arrays.fill(
                    lines, layout.channels(), 4, layout == Layout.C1 ? lines[0] : (Object[]) Array.newInstance(row, 0));
        }
        for (int channel = 0; linesAreFor != y && channel < layout.channels(); channel++) {
            windowCache(kind, channel).window(y, lines[channel]);
        }
        linesAreFor = y;
        return lines;
    }

    /** Returns the cached rows of a stored channel. */
    public RowCache cache(int channel, SampleEncoding encoding, boolean wholeWindow) {
        RowShape shape = RowShape.of(encoding.kind(), padding.length);
        return cache(channel, encoding, RowCache.capacity(padding, shape, wholeWindow));
    }

    /** Does the same for a cache of this many rows. */
    public RowCache cache(int channel, SampleEncoding encoding, int capacity) {
        RowShape shape = RowShape.of(encoding.kind(), padding.length);
        return caches.computeIfAbsent(
                new CacheKey(channel, encoding, capacity),
                key -> new RowCache(padding, shape, capacity, loader(channel, encoding)));
    }

    private RowCache.RowLoader loader(int channel, SampleEncoding encoding) {
        return padding.ring == null
                ? new ChannelLoader(padding, channel, encoding)
                : new RingLoader(padding.ring, padding, channel, encoding);
    }

    private RowCache windowCache(NumberKind rows, int channel) {
        int stored = Pixels.storedChannel(padding.view.layout(), channel);
        @Nullable RowCache[] byChannel = windowCaches.computeIfAbsent(rows, unused -> new RowCache[4]);
        RowCache cache = byChannel[stored];
        if (cache == null) {
            cache = cache(stored, SampleEncoding.plain(rows), true);
            byChannel[stored] = cache;
        }
        return cache;
    }
}
