package filtersmith.io;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.PixelType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;

/**
 * Builds small Y4M videos, and takes them apart, with none of the library's code.
 *
 * @param kind the value of the C tag, such as {@code 422p10}
 * @param tags further ones
 */
record Clip(String kind, int width, int height, String tags) {
    static final List<String> KINDS = List.of(
            "420jpeg", "422", "444", "411", "mono", "420p10", "422p12", "444p9", "444p16", "420p16", "mono10",
            "mono16");

    interface Samples {
        int at(int plane, int x, int y);
    }

    int bits() {
        String digits = kind.replaceFirst("^(\\d{3}|mono)\\D*", "");
        return digits.isEmpty() ? 8 : Integer.parseInt(digits);
    }

    int planes() {
        return kind.startsWith("mono") ? 1 : 3;
    }

    int across() {
        return kind.startsWith("42") ? 2 : kind.startsWith("411") ? 4 : 1;
    }

    int down() {
        return kind.startsWith("420") ? 2 : 1;
    }

    int columns(int plane) {
        return plane == 0 ? width : (width + across() - 1) / across();
    }

    int rows(int plane) {
        return plane == 0 ? height : (height + down() - 1) / down();
    }

    String header() {
        return "YUV4MPEG2 W" + width + " H" + height + " C" + kind + " " + tags + "\n";
    }

    /** Returns a video of one frame, with a character for each byte. */
    String video(Samples samples) {
        return header() + "FRAME\n" + frame(samples);
    }

    String frame(Samples samples) {
        StringBuilder bytes = new StringBuilder();
        for (int plane = 0; plane < planes(); plane++) {
            for (int i = 0; i < columns(plane) * rows(plane); i++) {
                int sample = samples.at(plane, i % columns(plane), i / columns(plane));
                bytes.append((char) (sample & 255)).append(bits() > 8 ? String.valueOf((char) (sample >> 8)) : "");
            }
        }
        return bytes.toString();
    }

    /** Returns a video of any codes, half of them the least or the greatest. */
    String noise(long seed) {
        Random random = new Random(seed);
        int codes = 1 << bits();
        return video((plane, x, y) -> random.nextBoolean() ? random.nextInt(codes) : random.nextInt(2) * (codes - 1));
    }

    /** Returns the samples of a video's last frame. */
    Samples last(String video) {
        int size = bits() > 8 ? 2 : 1;
        int start = video.length() - frame((plane, x, y) -> 0).length();
        return (plane, x, y) -> {
            int before = plane == 0 ? 0 : width * height + (plane - 1) * columns(1) * rows(1);
            int at = start + size * (before + y * columns(plane) + x);
            return video.charAt(at) + (size == 2 ? video.charAt(at + 1) << 8 : 0);
        };
    }

    static InputStream stream(String video) {
        return new ByteArrayInputStream(video.getBytes(StandardCharsets.ISO_8859_1));
    }

    static VideoReader open(String video) throws IOException {
        return VideoReader.open(stream(video), VideoOptions.DEFAULT);
    }

    static String filter(String video, VideoFilter filter, Device device) throws IOException {
        return convert(open(video), filter, FileFormat.Y4M, VideoOptions.DEFAULT, device);
    }

    static String convert(VideoReader in, VideoFilter filter, FileFormat format, VideoOptions options, Device device)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (in;
                VideoWriter out = VideoWriter.create(bytes, format, options)) {
            filter.run(in, out, device);
            out.commit();
        }
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    /** Returns the samples of an 8u or 16u image, with its channels as the planes. */
    static Samples samplesOf(Image image) {
        int channels = image.layout().channels();
        ByteBuffer bytes = ByteBuffer.allocate(
                image.width() * image.height() * channels * image.type().bytes());
        image.copyTo(bytes);
        return (channel, x, y) -> {
            int index = (y * image.width() + x) * channels + channel;
            return image.type() == PixelType.U8 ? bytes.get(index) & 255 : bytes.getChar(2 * index);
        };
    }
}
