package filtersmith.io.internal.stills;

import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.imageio.Codecs;
import filtersmith.io.internal.pixels.Picture;
import filtersmith.io.internal.stills.AnimationFrame.Disposal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the frames among a PNG file's chunks. The JDK knows no animation, so each is decoded as a file of its own. */
final class PngFrames {
    static final int CONTROL_BYTES = 26;
    private static final int SEQUENCE_BYTES = 4;

    private record DataSpan(long start, long length) {}

    private record StoredFrame(ByteBuffer control, List<DataSpan> data) {}

    /** The chunks that all frames share, in the file's order. */
    private final Map<String, byte[]> shared = new LinkedHashMap<>();

    private final List<StoredFrame> later = new ArrayList<>();
    private @Nullable ByteBuffer firstControl;
    private int plays;
    private boolean hasImage;
    private boolean isDamaged;

    /** Takes each chunk, with where its content starts, and that content if it was read. */
    void take(String type, long start, long length, byte @Nullable [] content, boolean isIntact) {
        switch (type) {
            case "IHDR", "PLTE", "tRNS" -> {
                if (content != null && !hasImage) {
                    shared.put(type, content);
                }
            }
            case "acTL" ->
                plays = content == null || length < 8
                        ? 0
                        : Math.max(0, ByteBuffer.wrap(content).getInt(4));
            case "IDAT" -> hasImage = true;
            case "fcTL" -> {
                if (content == null || !isIntact || length < CONTROL_BYTES) {
                    isDamaged = true;
                } else if (hasImage) {
                    later.add(new StoredFrame(ByteBuffer.wrap(content), new ArrayList<>()));
                } else {
                    firstControl = ByteBuffer.wrap(content);
                }
            }
            case "fdAT" -> {
                if (!isIntact || later.isEmpty() || length < SEQUENCE_BYTES) {
                    isDamaged = true;
                } else {
                    later.get(later.size() - 1)
                            .data()
                            .add(new DataSpan(start + SEQUENCE_BYTES, length - SEQUENCE_BYTES));
                }
            }
            default -> {}
        }
    }

    /** Returns the file's image, and then the later frames. An image without a control chunk is not drawn over. */
    List<AnimationFrame> list(Path file, FileProblem.Work<Picture> image, UnaryOperator<Picture> finish) {
        List<AnimationFrame> frames = new ArrayList<>();
        Disposal first = firstControl == null ? Disposal.CLEAR : disposal(firstControl);
        frames.add(new AnimationFrame(
                0, 0, false, first, AnimationFrame.TRANSPARENT, firstControl == null ? 0 : delay(firstControl), image));
        for (StoredFrame frame : later) {
            ByteBuffer control = frame.control();
            frames.add(new AnimationFrame(
                    control.getInt(12),
                    control.getInt(16),
                    control.get(25) != 0,
                    disposal(control),
                    AnimationFrame.TRANSPARENT,
                    delay(control),
                    () -> finish.apply(decode(file, frame))));
        }
        return frames;
    }

    int plays() {
        return plays;
    }

    private static double delay(ByteBuffer control) {
        double parts = control.getChar(22) == 0 ? 100 : control.getChar(22);
        return control.getChar(20) == 0 ? AnimationFrame.shown(0) : control.getChar(20) / parts;
    }

    private static Disposal disposal(ByteBuffer control) {
        return switch (control.get(24)) {
            case 1 -> Disposal.CLEAR;
            case 2 -> Disposal.RESTORE;
            default -> Disposal.KEEP;
        };
    }

    private Picture decode(Path file, StoredFrame frame) throws IOException {
        if (isDamaged) {
            throw new FileProblem("The PNG file is damaged: a chunk of its animation is broken.");
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (InputStream in = Files.newInputStream(file)) {
            png.writeBytes(in.readNBytes(PngDecoder.SIGNATURE_BYTES));
            shared.forEach((type, content) ->
                    PngEncoder.add(png, type, type.equals("IHDR") ? header(content, frame.control()) : content));
            long position = PngDecoder.SIGNATURE_BYTES;
            for (DataSpan span : frame.data()) {
                in.skipNBytes(span.start() - position);
                PngEncoder.add(png, "IDAT", in.readNBytes(Math.toIntExact(span.length())));
                position = span.start() + span.length();
            }
        }
        PngEncoder.add(png, "IEND", new byte[0]);
        return Plugins.decode(Codecs.jdkReader(FileFormat.PNG), png.toByteArray());
    }

    /** Returns the file's header with a frame's size. */
    private static byte[] header(byte[] ofFile, ByteBuffer control) {
        byte[] header = ofFile.clone();
        ByteBuffer sizes = ByteBuffer.wrap(header);
        for (int axis = 0; axis < 8; axis += 4) {
            int size = control.getInt(4 + axis);
            int offset = control.getInt(12 + axis);
            if (size < 1 || offset < 0 || size > sizes.getInt(axis) - offset) {
                throw new FileProblem("The PNG file is damaged: a frame lies outside the picture.");
            }
            sizes.putInt(axis, size);
        }
        return header;
    }
}
