package filtersmith.examples;

import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.FrameLoop;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.Layout;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Lesson 13: a chain, its plan, and a video that goes through it from host memory and back. */
public final class Lesson13Pipeline {
    static final int WIDTH = 640;
    static final int HEIGHT = 360;

    static final Chain SOFTEN = YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED)
            .toRgbFilter(Format.I420, Layout.C3)
            .then(ConvertTo8uFilter.of(0.8, 30))
            .then(GaussianFilter.of(4));

    private Lesson13Pipeline() {}

    /** Returns the last frame's result. */
    static Image8uC3 run(List<byte[]> video, Device device) {
        Iterator<byte[]> frames = video.iterator();
        Image8uC3 shown = Image8uC3.allocate(WIDTH, HEIGHT, device);
        FrameLoop.ofYuv420(SOFTEN, Format.I420, WIDTH, HEIGHT)
                .run(
                        List.of(device),
                        // A decoder would write into the spare buffer, which is pinned, and return that.
                        spare -> frames.hasNext() ? ByteBuffer.wrap(frames.next()) : null,
                        (frame, rgb) -> shown.copyFrom(rgb));
        return shown;
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Yuv420Image frame = Yuv420Image.allocate(Format.I420, WIDTH, HEIGHT, device)) {
            System.out.println(SOFTEN.plan(frame.planes().toArray(Image[]::new)));
            Pictures.save("13-soft", run(Collections.nCopies(12, Scenes.colourBars(WIDTH, HEIGHT)), device));
        }
    }
}
