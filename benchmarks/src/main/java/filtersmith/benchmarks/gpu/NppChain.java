package filtersmith.benchmarks.gpu;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** NPP's calls for: to 32f, 5x5 Gaussian, scale, offset, to 8u. */
final class NppChain {
    static final float SCALE = 1.25f;
    static final float OFFSET = -8;

    private static final int MASK_5X5 = 201;
    private static final int ROUND_TO_NEAREST_EVEN = 0;

    private final Bench bench;
    private final Frame frame;
    private final Layout layout;

    NppChain(Bench bench, Frame frame, Layout layout) {
        this.bench = bench;
        this.frame = frame;
        this.layout = layout;
    }

    /** Returns the time of the chain with the faster of NPP's two Gaussians. */
    double micros() {
        return Math.min(micros(false), micros(true));
    }

    private double micros(boolean bordered) {
        Variant bytes = new Variant(PixelType.U8, layout);
        int sets = Arena.sets(frame, bytes);
        List<Image> sources = bench.arena().sources(frame, bytes, sets);
        List<Image> targets = bench.arena().targets(frame, bytes, sets);
        // The plain Gaussian reads two rows beyond each edge.
        try (Image padded = floats(frame.height() + 6);
                Image blurred = floats(frame.height());
                Memory constants = new Memory(8 * Float.BYTES)) {
            constants.write(0, new float[] {SCALE, SCALE, SCALE, SCALE, OFFSET, OFFSET, OFFSET, OFFSET}, 0, 8);
            Image wide = padded.roi(0, 3, frame.width(), frame.height());
            long size = new NppForm.Pair(frame.width(), frame.height()).packed();
            Step widen = step("Convert_8u32f_" + layout + "R");
            Step blur = step("FilterGauss" + (bordered ? "Border" : "") + "_32f_" + layout + "R");
            Step scale = step("MulC_32f_" + layout + "IR");
            Step offset = step("AddC_32f_" + layout + "IR");
            Step narrow = step("Convert_32f8u_" + layout + "R");
            return Stopwatch.micros(bench.arena().device(), i -> {
                Image from = sources.get(i % sets);
                Image to = targets.get(i % sets);
                widen.call(from.address(), from.step(), wide.address(), wide.step(), size);
                if (bordered) {
                    blur.call(
                            wide.address(),
                            wide.step(),
                            size,
                            0,
                            blurred.address(),
                            blurred.step(),
                            size,
                            MASK_5X5,
                            NppForm.REPLICATE);
                } else {
                    blur.call(wide.address(), wide.step(), blurred.address(), blurred.step(), size, MASK_5X5);
                }
                withConstant(scale, constants, blurred, size);
                withConstant(offset, constants.share(4 * Float.BYTES), blurred, size);
                narrow.call(blurred.address(), blurred.step(), to.address(), to.step(), size, ROUND_TO_NEAREST_EVEN);
            });
        }
    }

    private Image floats(int height) {
        return Image.allocate(
                PixelType.F32, layout, frame.width(), height, bench.arena().device());
    }

    /** One channel's constant is passed in a float register, and several channels' as an array. */
    private void withConstant(Step step, Pointer constant, Image image, long size) {
        if (layout == Layout.C1) {
            step.invoke(List.of(constant.getFloat(0)), image.address(), image.step(), size);
        } else {
            step.call(Pointer.nativeValue(constant), image.address(), image.step(), size);
        }
    }

    private Step step(String name) {
        return new Step(bench.nativeNpp(), bench.nativeNpp().function("nppi" + name));
    }

    /** Slower to call than a direct mapping, but well ahead of the GPU at this size. */
    private record Step(NativeNpp npp, Function function) {
        void call(long... arguments) {
            invoke(List.of(), arguments);
        }

        void invoke(List<Float> floats, long... arguments) {
            int status = function.invokeInt(Stream.concat(
                            floats.stream(), Arrays.stream(npp.slots(arguments)).boxed())
                    .toArray());
            if (status != 0) {
                throw new IllegalStateException(function.getName() + " returned the status " + status + ".");
            }
        }
    }
}
