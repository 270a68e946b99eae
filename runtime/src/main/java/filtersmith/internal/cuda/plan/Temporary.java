package filtersmith.internal.cuda.plan;

import java.nio.ByteBuffer;

/** The layout of a first pass's results, padded as {@code fs::Padded} promises. */
final class Temporary {
    static final int CACHE_LINE_BYTES = 128;
    /** A span may start before the first sample and end after the last, by at most this. */
    private static final int PADDING_BYTES = 512;

    private final String sample;
    private final int sampleBytes;
    private final int channels;
    private final String name;
    private final int pictureAt;

    Temporary(String sample, int sampleBytes, int channels, Struct struct) {
        this.sample = sample;
        this.sampleBytes = sampleBytes;
        this.channels = channels;
        name = "temporary" + struct.size();
        pictureAt = struct.add("fs::Picture", name, Pictures.BYTES);
    }

    /** Returns the C type of a sample. */
    String sample() {
        return sample;
    }

    int sampleBytes() {
        return sampleBytes;
    }

    /** Returns the image in C++. Its column 0 is the first that pixel 0 needs. */
    String picture() {
        return "a." + name;
    }

    String format() {
        return "fs::Padded<" + sample + ", " + channels + ">";
    }

    long step(long pixels) {
        return (pixels * channels * sampleBytes + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES * CACHE_LINE_BYTES;
    }

    long bytes(long pixels, int rows) {
        return step(pixels) * ((long) rows + RunShape.MOST_ROWS) + 2 * PADDING_BYTES;
    }

    /** Returns the address of the first sample, such that the given one starts a cache line. */
    long start(long scratch, int alignedSample) {
        return scratch + PADDING_BYTES - (long) alignedSample * sampleBytes % CACHE_LINE_BYTES;
    }

    /** Describes rows of {@code pixels} from {@code start}, of which the first {@code lead} are of no use. */
    void put(ByteBuffer to, long start, long pixels, int lead, int rows) {
        to.putLong(pictureAt, start + (long) lead * channels * sampleBytes).putLong(pictureAt + 8, step(pixels));
        Pictures.putEdges(to, pictureAt, 0, 0, (int) (pixels - lead), rows);
    }
}
