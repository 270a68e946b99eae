package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image8uC3;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.npp.NppPointer;
import filtersmith.npp.NppStatus;
import filtersmith.npp.Nppi;
import filtersmith.npp.NppiSize;

/**
 * Lesson 11: a 1920x1080 I420 frame to BGR. NPP wants three pointers and four steps in bytes, and answers a wrong one
 * with a bare number. A {@link Yuv420Image} needs none of them, and {@link Nppi} says which step is wrong.
 */
public final class Lesson11VideoFrame {
    private static final int WIDTH = 1920;
    private static final int HEIGHT = 1080;

    private Lesson11VideoFrame() {}

    static Image8uC3 toBgr(byte[] i420, Device device) {
        try (Yuv420Image frame = Yuv420Image.from(i420, Format.I420, WIDTH, HEIGHT, device)) {
            return YuvConversion.of(YuvMatrix.BT709, YuvRange.LIMITED).toBgr(frame);
        }
    }

    /** Returns the status and its explanation. NPP's function also fixes the matrix, to that of analogue television. */
    static String throughNppi(byte[] i420, int[] steps, int bgrStep, Device device) {
        int lumaBytes = WIDTH * HEIGHT;
        try (NppPointer frame = NppPointer.allocate(device, i420.length);
                NppPointer bgr = NppPointer.allocate(device, 3L * lumaBytes)) {
            frame.write(i420);
            NppPointer[] planes = {frame, frame.plus(lumaBytes), frame.plus(lumaBytes + lumaBytes / 4)};
            NppStatus status = Nppi.nppiYUV420ToBGR_8u_P3C3R(planes, steps, bgr, bgrStep, new NppiSize(WIDTH, HEIGHT));
            return (status + " " + NppStatus.lastExplanation()).strip();
        }
    }

    public static void main(String[] args) {
        byte[] i420 = Scenes.colourBars(WIDTH, HEIGHT);
        try (Device device = Device.best()) {
            System.out.println("A step in pixels: " + throughNppi(i420, new int[] {1920, 960, 960}, 1920, device));
            System.out.println("A chroma step of 1/4: " + throughNppi(i420, new int[] {1920, 480, 480}, 5760, device));
            System.out.println("The right steps: " + throughNppi(i420, new int[] {1920, 960, 960}, 5760, device));
            // A PNG starts with red.
            Pictures.save("11-bars", ChannelSwapFilter.redAndBlue().apply(toBgr(i420, device)));
        }
    }
}
