package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Earlier;
import filtersmith.FrameLoop;
import filtersmith.Graph;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.examples.pictures.Pictures;
import filtersmith.filters.AbsoluteDifferenceFilter;
import filtersmith.filters.BlendFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.ThresholdFilter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Lesson 19: a graph that remembers. It learns the background of a video, and marks what differs from that. */
public final class Lesson19Motion {
    static final int FRAMES = 60;
    private static final int WIDTH = 320;
    private static final int HEIGHT = 120;

    private Lesson19Motion() {}

    /** The background is kept in floats, because steps of 2% would round away in bytes. */
    static Image8uC1 moving(Image8uC1 frame) {
        Image32fC1 now = ConvertTo32fFilter.of(1, 0).apply(frame);
        Image32fC1 background = Earlier.state(now, last -> BlendFilter.of(0.02).apply(last, now));
        Image32fC1 difference = AbsoluteDifferenceFilter.of().apply(now, background);
        return ConvertTo8uFilter.of(1, 0).apply(ThresholdFilter.binary(40, 255).apply(difference));
    }

    /** A square of 20 pixels comes in from the left. */
    static boolean isInSquare(int pixel, int frame) {
        return Math.floorDiv(pixel % WIDTH - 4 * frame, 20) == -1 && pixel / WIDTH / 20 == 2;
    }

    private static ByteBuffer draw(int frame, ByteBuffer pixels) {
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            pixels.put(i, (byte) (isInSquare(i, frame) ? 250 : i % WIDTH % 100));
        }
        return pixels;
    }

    static byte[] lastMask(Device device) {
        byte[] mask = new byte[WIDTH * HEIGHT];
        PrimitiveIterator.OfInt frames = IntStream.range(0, FRAMES).iterator();
        FrameLoop.of(Graph.of(Lesson19Motion::moving), PixelType.U8, Layout.C1, WIDTH, HEIGHT)
                .run(
                        List.of(device),
                        spare -> frames.hasNext() ? draw(frames.nextInt(), spare) : null,
                        (frame, pixels) -> pixels.get(mask));
        return mask;
    }

    public static void main(String[] args) {
        try (Device device = Device.best()) {
            Pictures.save("19-motion", Image8uC1.from(lastMask(device), WIDTH, HEIGHT, device));
        }
    }
}
