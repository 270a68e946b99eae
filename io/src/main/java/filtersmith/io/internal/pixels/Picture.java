package filtersmith.io.internal.pixels;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.ImageFileException;
import filtersmith.io.PageShape;
import filtersmith.io.internal.FileProblem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A page of an image file or a plane of a video frame, in host memory. Unlike an {@link Image}, it may have any number
 * of channels.
 *
 * @param bytes the samples, little-endian, row by row with no gaps; the position stays 0
 */
public record Picture(PixelType type, int width, int height, Bands bands, ByteBuffer bytes) {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    public static Picture blank(PixelType type, int width, int height, int channels) {
        return blank(type, width, height, Bands.usual(channels));
    }

    public static Picture blank(PixelType type, int width, int height, Bands bands) {
        int channels = bands.count();
        checkSize(width, height, type.bytes() * channels);
        ByteBuffer bytes = ByteBuffer.allocate(width * height * channels * type.bytes());
        return new Picture(type, width, height, bands, bytes.order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Returns a picture for a region of a page. */
    public static Picture blank(PageShape page, Region region) {
        return blank(page.type(), region.width(), region.height(), Bands.of(page));
    }

    public static Picture of(Image image) {
        Picture picture = blank(
                image.type(), image.width(), image.height(), image.layout().channels());
        image.copyTo(picture.bytes);
        return picture;
    }

    /** Returns a copy on a device, which the caller closes. */
    public Image toImage(Layout layout, Device device) {
        Image image = Image.allocate(type, layout, width, height, device);
        image.copyFrom(bytes);
        return image;
    }

    /** Refuses a size that a header claims, before anything is allocated for it. */
    public static void checkSize(long width, long height, int bytesPerPixel) {
        String size = "A size of " + width + "x" + height + " pixels";
        if (width < 1 || height < 1) {
            throw new FileProblem(size + " is impossible.");
        }
        double needed = (double) width * (double) height * bytesPerPixel;
        if (needed > MAX_BYTES) {
            throw new FileProblem(size + " is beyond the limit of 2 GiB of samples in one page or plane.");
        }
        long available = Runtime.getRuntime().maxMemory();
        if (needed > (double) available) {
            throw new FileProblem(
                    ImageFileException.Reason.MEMORY,
                    size + " needs more memory than the " + (available >> 20) + " MiB that Java may use.");
        }
    }

    /** Returns the value of white, and of an opaque alpha. */
    public static int white(PixelType type) {
        return switch (type) {
            case U8 -> 255;
            case U16 -> 65_535;
            case S16 -> 32_767;
            case F32, F64 -> 1;
        };
    }

    /** Returns the same memory as {@link #bytes}. */
    @SuppressWarnings("ByteBufferBackingArray") // Every picture begins as a blank one, which allocates the buffer.
    public byte[] array() {
        return bytes.array();
    }

    public PageShape shape() {
        return new PageShape(type, new Size(width, height), bands.count(), bands.colour(), bands.alpha());
    }

    /** Returns a copy of a region inside it. */
    public Picture cropped(Region region) {
        Picture part = blank(type, region.width(), region.height(), bands);
        copyTo(region, part, 0, 0);
        return part;
    }

    /** Copies a region to a place in a picture of the same type and channels. */
    public void copyTo(Region region, Picture target, int x, int y) {
        int size = channels() * type.bytes();
        for (int row = 0; row < region.height(); row++) {
            int from = (region.y() + row) * width + region.x();
            System.arraycopy(
                    array(), from * size, target.array(), ((y + row) * target.width + x) * size, region.width() * size);
        }
    }

    public int channels() {
        return bands.count();
    }

    /** Returns the same samples, with another meaning for as many bands. */
    public Picture as(Bands meaning) {
        return new Picture(type, width, height, meaning, bytes);
    }

    public boolean hasAlpha() {
        return bands.alpha() != Bands.NO_ALPHA;
    }

    public boolean hasColour() {
        return bands.colour();
    }

    public int sampleCount() {
        return width * height * channels();
    }

    public double sample(int index) {
        return switch (type) {
            case U8 -> Byte.toUnsignedInt(bytes.get(index));
            case U16 -> bytes.getChar(2 * index);
            case S16 -> bytes.getShort(2 * index);
            case F32 -> bytes.getFloat(4 * index);
            case F64 -> bytes.getDouble(8 * index);
        };
    }

    /** Stores a value that lies in the type's range. */
    public void setSample(int index, double value) {
        switch (type) {
            case U8 -> bytes.put(index, (byte) Math.round(value));
            case U16, S16 -> bytes.putShort(2 * index, (short) Math.round(value));
            case F32 -> bytes.putFloat(4 * index, (float) value);
            case F64 -> bytes.putDouble(8 * index, value);
        }
    }

    /** Lowers, in place, the samples above a limit, and returns how many there were. */
    public int clampTo(int highest) {
        int clamped = 0;
        for (int i = 0; highest < white(type) && i < sampleCount(); i++) {
            if (sample(i) > highest) {
                setSample(i, highest);
                clamped++;
            }
        }
        return clamped;
    }

    /** Returns a copy of the given channels, in the given order. */
    public Picture select(int... wanted) {
        Picture selection = blank(type, width, height, wanted.length);
        for (int channel = 0; channel < wanted.length; channel++) {
            copyChannel(wanted[channel], selection, channel);
        }
        return selection;
    }

    /** Returns this picture's channels followed by those of another, of the same type and size. */
    public Picture join(Picture other) {
        return joined(List.of(this, other), Bands.usual(channels() + other.channels()));
    }

    /** Returns the channels of pictures of one type and size, in order. */
    public static Picture joined(List<Picture> parts, Bands bands) {
        Picture first = parts.get(0);
        if (parts.size() == 1) {
            return first.as(bands);
        }
        Picture joined = blank(first.type, first.width, first.height, bands);
        int next = 0;
        for (Picture part : parts) {
            for (int channel = 0; channel < part.channels(); channel++) {
                part.copyChannel(channel, joined, next++);
            }
        }
        return joined;
    }

    public Picture withoutAlpha() {
        return hasAlpha()
                ? select(IntStream.range(0, channels())
                                .filter(band -> band != bands.alpha())
                                .toArray())
                        .as(new Bands(channels() - 1, hasColour(), Bands.NO_ALPHA))
                : this;
    }

    /** Returns the alpha channel or the only one, with the same opacity in the given type's range. */
    public Picture alphaAs(PixelType target) {
        Picture alpha = hasAlpha() ? select(bands.alpha()) : this;
        if (target == type) {
            return alpha;
        }
        Picture scaled = blank(target, width, height, 1);
        for (int i = 0; i < alpha.sampleCount(); i++) {
            scaled.setSample(i, Math.max(0, Math.min(1, alpha.sample(i) / white(type))) * white(target));
        }
        return scaled;
    }

    /** Takes any alpha from one value of opaque to another, in place. */
    public void rescaleAlpha(int from, int to) {
        for (int i = bands.alpha(); hasAlpha() && from != to && i < sampleCount(); i += channels()) {
            setSample(i, sample(i) * to / from);
        }
    }

    public boolean isOpaque() {
        return !hasAlpha()
                || IntStream.range(0, width * height)
                        .allMatch(pixel -> sample(pixel * channels() + bands.alpha()) == white(type));
    }

    private void copyChannel(int channel, Picture target, int targetChannel) {
        ByteBuffer to = target.bytes;
        int size = type.bytes();
        int step = channels() * size;
        int targetStep = target.channels() * size;
        for (int pixel = 0; pixel < width * height; pixel++) {
            int from = pixel * step + channel * size;
            int at = pixel * targetStep + targetChannel * size;
            switch (size) {
                case 1 -> to.put(at, bytes.get(from));
                case 2 -> to.putShort(at, bytes.getShort(from));
                case 4 -> to.putInt(at, bytes.getInt(from));
                default -> to.putLong(at, bytes.getLong(from));
            }
        }
    }

    @Override
    public String toString() {
        return width + "x" + height + " " + type.label()
                + (!bands.areUsual() ? " in " + channels() + " bands" : hasColour() ? " RGB" : " gray")
                + (hasAlpha() ? " with alpha" : "");
    }
}
