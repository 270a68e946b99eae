package filtersmith.npp;

import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;

/**
 * A valid call on random pixels that steers clear of NPP's defects, which docs/porting-from-npp.md lists. Shapes do not
 * depend on the seed, so that functions share their GPU kernels.
 */
final class RandomCall {
    private static final int MARGIN = 32;

    private final NppSignature function;
    private final Device device;
    private final NppiSize roi;
    private final boolean large;
    private final SplittableRandom random;
    private final List<NppPointer> allocations = new ArrayList<>();
    private final List<Object> arguments = new ArrayList<>();
    private double tolerance;

    /** A large call has a mask too big for registers, a lopsided anchor and unaligned pointers. */
    RandomCall(NppSignature function, Device device, NppiSize roi, boolean large, long seed) {
        this.function = function;
        this.device = device;
        this.roi = roi;
        this.large = large;
        this.random = new SplittableRandom(seed + function.name().hashCode());
    }

    /** Makes the call twice, from the same destination bytes, and returns how our result differs from the other. */
    Optional<String> compareWith(ToIntFunction<Object[]> other) {
        try {
            // Padding keeps rows from sharing a word, on which NPP races.
            int step = stepFor(roi.width() + MARGIN, function.pixelBytes());
            byte[] before = pixels(step * (roi.height() + 2), function.type());
            long start = (long) step + (large ? function.pixelBytes() : 0);
            if (function.isYuv()) {
                addPlanes();
            } else {
                addSource();
            }
            int destination = arguments.size();
            NppPointer ours = upload(before);
            arguments.addAll(List.of(ours.plus(start), step, roi));
            if (!function.isYuv()) {
                addWindow();
            }
            Object[] ourArguments = arguments.toArray();
            NppPointer theirs = upload(before);
            arguments.set(destination, theirs.plus(start));

            NppStatus status = function.call(ourArguments);
            int expected = other.applyAsInt(arguments.toArray());
            if (status.code() != expected || expected < 0) {
                return Optional.of(status + " against " + expected + ". " + NppStatus.lastExplanation());
            }
            return function.difference(ourArguments, read(theirs, before.length), read(ours, before.length), tolerance);
        } finally {
            allocations.forEach(NppPointer::close);
        }
    }

    private void addPlanes() {
        int step = stepFor(roi.width() + MARGIN, 1);
        int rows = roi.height() + 1;
        NppPointer y = upload(pixels(step * rows, PixelType.U8)).plus(large ? 1 : 0);
        // NPP misreads NV12's chroma at an odd address.
        NppPointer u = upload(pixels(step * rows, PixelType.U8)).plus(large ? 2 : 0);
        NppPointer v = upload(pixels(step * rows, PixelType.U8)).plus(large ? 3 : 0);
        arguments.add(function.is("NV12") ? new NppPointer[] {y, u} : new NppPointer[] {y, u, v});
        arguments.add(function.is("NV12") ? (Object) step : new int[] {step, step / 2, step});
    }

    private void addSource() {
        int step = stepFor(roi.width() + 2 * MARGIN + 1, function.pixelBytes());
        NppPointer image = upload(pixels(step * (roi.height() + 2 * MARGIN), function.type()));
        arguments.add(image.plus((long) MARGIN * step + (MARGIN + (large ? 1L : 0)) * function.pixelBytes()));
        arguments.add(step);
        if (function.is("Border")) {
            NppiPoint offset = large ? new NppiPoint(2, 1) : new NppiPoint(0, 0);
            arguments.add(new NppiSize(roi.width() + offset.x(), roi.height() + offset.y()));
            arguments.add(offset);
        }
    }

    private void addWindow() {
        boolean isRow = function.is("Row");
        boolean isLine = isRow || function.is("Column");
        boolean plain = !function.is("Border");
        // At 3, 5 and 7 these functions replicate the ROI's edge.
        boolean ignoresSurroundings =
                plain && function.type() == PixelType.F32 && function.layout() == Layout.C1 && isConvolution();
        int small = ignoresSurroundings ? 4 : isLine ? 5 : 3;
        int width = !large ? small : isLine ? 33 : 13;
        // Without a border, morphology is right only for centred odd squares.
        boolean centred = !large || (plain && function.isMorphology());
        int height = isLine ? 1 : centred ? width : 10;
        NppiPoint anchor = centred ? new NppiPoint(width / 2, height / 2) : new NppiPoint(9, 2);
        if (!function.is("3x3")) {
            if (!function.is("Box")) {
                arguments.add(coefficients(width * height, isLine));
            }
            arguments.addAll(isLine ? List.of(width, anchor.x()) : List.of(new NppiSize(width, height), anchor));
        }
        if (hasIntWeights()) {
            arguments.add(width * height * 3 + 2);
        }
        if (!plain) {
            arguments.add(NppiBorderType.NPP_BORDER_REPLICATE);
        }
        boolean roundsOtherwise = (!large && function.layout().channels() < 4) || (isLine && takesUnsignedProducts());
        tolerance = function.isMorphology()
                ? 0
                : switch (function.type()) {
                    case F32 -> 2e-3;
                    case F64 -> 1e-10;
                    default -> isConvolution() && roundsOtherwise ? 1 : 0;
                };
    }

    private boolean isConvolution() {
        return !function.isMorphology() && !function.is("Box");
    }

    private boolean hasIntWeights() {
        return isConvolution() && !function.is("32f") && function.type().bytes() <= 2;
    }

    /** The row and column forms of these are ruined by a negative weight. */
    private boolean takesUnsignedProducts() {
        return hasIntWeights()
                && function.type() == PixelType.U8
                && function.layout().channels() == 4;
    }

    private NppPointer coefficients(int count, boolean isLine) {
        ByteBuffer bytes = ByteBuffer.allocate(count * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        int least = isLine && takesUnsignedProducts() ? 0 : -2;
        for (int i = 0; i < count; i++) {
            if (function.isMorphology()) {
                bytes.put((byte) (i == 0 ? 0 : i == 1 ? 1 : random.nextInt(3)));
            } else if (hasIntWeights()) {
                bytes.putInt(i == 0 ? least : random.nextInt(least, 9));
            } else if (function.type() == PixelType.F64) {
                bytes.putDouble(random.nextDouble(-1, 3) / count);
            } else {
                bytes.putFloat((float) random.nextDouble(-1, 3) / count);
            }
        }
        return upload(bytes.array());
    }

    private byte[] pixels(int length, PixelType type) {
        ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.hasRemaining()) {
            switch (type) {
                case F32 -> bytes.putFloat((float) random.nextDouble(-64, 192));
                case F64 -> bytes.putDouble(random.nextDouble(-64, 192));
                default -> bytes.putLong(random.nextLong());
            }
        }
        return bytes.array();
    }

    private static int stepFor(int width, int pixelBytes) {
        return (width * pixelBytes + 127) / 128 * 128;
    }

    private NppPointer upload(byte[] content) {
        NppPointer pointer = NppPointer.allocate(device, content.length);
        allocations.add(pointer);
        pointer.write(content);
        return pointer;
    }

    private static byte[] read(NppPointer pointer, int length) {
        byte[] content = new byte[length];
        pointer.read(content);
        return content;
    }
}
