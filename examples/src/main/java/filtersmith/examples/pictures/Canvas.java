package filtersmith.examples.pictures;

import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;

/** Makes images of the sample picture's size from a formula. */
final class Canvas {
    static final int WIDTH = 600;
    static final int HEIGHT = 450;

    /** Gives one sample. */
    interface Formula {
        double at(int x, int y, int channel);
    }

    private Canvas() {}

    /** Returns a new image whose samples are the formula's, rounded if the type is an integer. They must fit it. */
    static Image paint(PixelType type, Layout layout, Device device, Formula formula) {
        ByteBuffer samples = ByteBuffer.allocate(WIDTH * HEIGHT * layout.channels() * type.bytes());
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                for (int channel = 0; channel < layout.channels(); channel++) {
                    double value = formula.at(x, y, channel);
                    switch (type) {
                        case U8 -> samples.put((byte) Math.round(value));
                        case U16, S16 -> samples.putShort((short) Math.round(value));
                        case F32 -> samples.putFloat((float) value);
                        case F64 -> samples.putDouble(value);
                    }
                }
            }
        }
        Image image = Image.allocate(type, layout, WIDTH, HEIGHT, device);
        image.copyFrom(samples.flip());
        return image;
    }

    /** Returns the sample picture as a formula. */
    static Formula photo() {
        return Pictures.sample().getRaster()::getSample;
    }

    /** Returns a number from 0 up to 1 that looks random, and depends only on the arguments. */
    static double noise(int x, int y, int seed) {
        long bits = (x * 1_000_003L + y) * 1_000_003L + seed;
        for (int round = 0; round < 3; round++) {
            bits = (bits ^ (bits >>> 29)) * 0x9E3779B97F4A7C15L;
        }
        return (bits >>> 11) * 0x1p-53;
    }

    /** Returns how much of a pixel an ellipse covers, from 0 to 1. */
    static double ellipse(int x, int y, double centreX, double centreY, double radiusX, double radiusY) {
        double dx = (x - centreX) / radiusX;
        double dy = (y - centreY) / radiusY;
        return clamp(0.5 + (1 - Math.sqrt(dx * dx + dy * dy)) * Math.min(radiusX, radiusY));
    }

    static double mix(double from, double to, double share) {
        return from + share * (to - from);
    }

    static double clamp(double share) {
        return Math.max(0, Math.min(1, share));
    }
}
