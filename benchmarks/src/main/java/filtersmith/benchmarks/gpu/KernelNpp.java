package filtersmith.benchmarks.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import filtersmith.Image;
import filtersmith.benchmarks.gpu.NppForm.Pair;
import filtersmith.benchmarks.kernels.KernelCase;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;

/** NPP's nearest function for those kernel cases that have one. Its rounding and its edges may differ from ours. */
final class KernelNpp {
    private static final long SCRATCH_BYTES = 4L << 30;
    private static final int LINEAR = 2;
    private static final int SUPERSAMPLING = 8;

    private record Peer(String function, BiFunction<Image, Image, IntSupplier> call) {}

    private final NativeNpp npp;
    private final Uploads uploads;
    private final long scratch;
    private final Memory coefficients = new Memory(6L * Double.BYTES);

    KernelNpp(Uploads uploads) {
        this.uploads = uploads;
        npp = new NativeNpp(uploads.device().stream());
        scratch = uploads.allocate(SCRATCH_BYTES);
    }

    /** Returns what makes a call from a source and a destination. It is valid until the next selection. */
    Optional<BiFunction<Image, Image, IntSupplier>> select(KernelCase c) {
        return form(c).filter(form -> npp.select("nppi" + form.function() + "_" + c.variant() + "R"))
                .map(Peer::call);
    }

    private Optional<Peer> form(KernelCase c) {
        return Optional.ofNullable(
                switch (c.name()) {
                    case "bilinear rotation" -> rotation(c.values());
                    case "bilinear halving" -> resize(LINEAR);
                    case "area shrink by 6" -> resize(SUPERSAMPLING);
                    case "bilateral 11x11" ->
                        new Peer(
                                "FilterBilateralGaussBorder",
                                (in, out) -> npp.call(25f * 25, 3f * 3, bordered(in, out, 5, 1, NppForm.REPLICATE)));
                    case "gaussian 15x15", "gaussian 31x31" ->
                        gaussian((float[]) c.values().get(0));
                    // At 31x31, one call takes most of a second.
                    case "median 7x7", "median 15x15" ->
                        median(c.filter().footprint(0).orElseThrow().width());
                    case "dense 15x15" -> dense(uploads.addressOf(c.values().get(0)), 15);
                    default -> null;
                });
    }

    private Peer rotation(List<Object> values) {
        for (int i = 0; i < values.size(); i++) {
            coefficients.setDouble((long) i * Double.BYTES, (Float) values.get(i));
        }
        long matrix = Pointer.nativeValue(coefficients);
        return new Peer(
                "WarpAffineBack",
                (in, out) -> npp.call(
                        in.address(),
                        size(in),
                        in.step(),
                        0,
                        size(in),
                        out.address(),
                        out.step(),
                        0,
                        size(out),
                        matrix,
                        LINEAR));
    }

    private Peer resize(int mode) {
        return new Peer(
                "Resize",
                (in, out) -> npp.call(
                        in.address(),
                        in.step(),
                        size(in),
                        0,
                        size(in),
                        out.address(),
                        out.step(),
                        size(out),
                        0,
                        size(out),
                        mode));
    }

    private Peer gaussian(float[] weights) {
        long taps = uploads.addressOf(weights);
        return new Peer(
                "FilterGaussAdvancedBorder",
                (in, out) -> npp.call(bordered(in, out, weights.length, taps, NppForm.REPLICATE)));
    }

    private Peer median(int side) {
        return new Peer("FilterMedian", (in, out) -> npp.call(plain(in, out, square(side), square(side / 2), scratch)));
    }

    private Peer dense(long weights, int side) {
        return new Peer("Filter", (in, out) -> npp.call(plain(in, out, weights, square(side), square(side / 2))));
    }

    private static long[] plain(Image in, Image out, long... rest) {
        return joined(LongStream.of(in.address(), in.step(), out.address(), out.step(), size(out)), rest);
    }

    private static long[] bordered(Image in, Image out, long... rest) {
        return joined(LongStream.of(in.address(), in.step(), size(in), 0, out.address(), out.step(), size(out)), rest);
    }

    private static long[] joined(LongStream first, long[] rest) {
        return LongStream.concat(first, LongStream.of(rest)).toArray();
    }

    private static long size(Image image) {
        return new Pair(image.width(), image.height()).packed();
    }

    private static long square(int side) {
        return new Pair(side, side).packed();
    }
}
