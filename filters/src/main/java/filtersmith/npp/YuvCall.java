package filtersmith.npp;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.npp.NppChecks.present;
import static filtersmith.npp.NppChecks.text;
import static filtersmith.npp.NppStatus.NPP_DOUBLE_SIZE_WARNING;
import static filtersmith.npp.NppStatus.NPP_NULL_POINTER_ERROR;
import static filtersmith.npp.NppStatus.NPP_SIZE_ERROR;
import static filtersmith.npp.NppStatus.NPP_STEP_ERROR;

import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.npp.internal.NppNv12Filter;
import filtersmith.npp.internal.NppYCbCr420Filter;
import filtersmith.npp.internal.NppYuv420Filter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of a colour conversion. It checks the arguments in NPP's order. */
final class YuvCall {
    private record Orders(ImageFilter rgb, ImageFilter bgr) {
        static Orders of(Function<Boolean, ImageFilter> filter) {
            return new Orders(filter.apply(false), filter.apply(true));
        }
    }

    private static final Orders NV12 = Orders.of(NppNv12Filter::of);
    private static final Orders YUV420 = Orders.of(NppYuv420Filter::of);
    private static final Orders YCBCR420 = Orders.of(NppYCbCr420Filter::of);

    private final String function;
    private final boolean blueFirst;
    private final @Nullable NppPointer destination;
    private final int destinationStep;
    private final NppiSize roi;
    private boolean interleaved;

    YuvCall(String function, boolean blueFirst, @Nullable NppPointer destination, int destinationStep, NppiSize roi) {
        this.function = function;
        this.blueFirst = blueFirst;
        this.destination = destination;
        this.destinationStep = destinationStep;
        this.roi = roi;
    }

    NppStatus yuv420(@Nullable NppPointer @Nullable [] planes, int @Nullable [] steps) {
        return threePlanes(YUV420, planes, steps);
    }

    NppStatus yCbCr420(@Nullable NppPointer @Nullable [] planes, int @Nullable [] steps) {
        return threePlanes(YCBCR420, planes, steps);
    }

    private NppStatus threePlanes(Orders orders, @Nullable NppPointer @Nullable [] planes, int @Nullable [] stepList) {
        try {
            NppPointer y = plane(planes, 0, "Y plane");
            NppPointer u = plane(planes, 1, "U plane");
            NppPointer v = plane(planes, 2, "V plane");
            NppPointer to = present(destination, "destination");
            int[] steps = present(stepList, "list of steps");
            if (steps.length < 3) {
                throw new Refusal(
                        NPP_NULL_POINTER_ERROR, "Y, U and V need a step each, but the list has " + steps.length + ".");
            }
            NppChecks.notNegative(present(roi, "ROI"));
            int height = roi.height() / 2 * 2;
            if (roi.width() == 0 || height == 0) {
                return NppStatus.succeed();
            }
            checkStep("Y plane", steps[0], roi.width());
            checkStep("destination", destinationStep, 3L * roi.width());
            checkStep("U plane", steps[1], half(roi.width()));
            checkStep("V plane", steps[2], half(roi.width()));
            List<Image> inputs = List.of(
                    bytesAt("Y plane", y, to, steps[0], C1, roi.width(), height),
                    bytesAt("U plane", u, to, steps[1], C1, half(roi.width()), height / 2),
                    bytesAt("V plane", v, to, steps[2], C1, half(roi.width()), height / 2));
            run(orders, inputs, to, output(to, height));
            return height == roi.height()
                    ? NppStatus.succeed()
                    : NPP_DOUBLE_SIZE_WARNING.because(
                            function,
                            "The ROI is " + text(roi) + ". As in NPP, the last row of an odd height was left"
                                    + " unwritten. YuvConversion takes odd sizes.");
        } catch (Refusal refusal) {
            return refusal.report(function);
        }
    }

    NppStatus nv12(@Nullable NppPointer @Nullable [] planes, int step) {
        interleaved = true;
        try {
            NppPointer y = plane(planes, 0, "Y plane");
            NppPointer uv = plane(planes, 1, "UV plane");
            NppPointer to = present(destination, "destination");
            NppChecks.notNegative(present(roi, "ROI"));
            if (roi.width() % 2 != 0 || step % 4 != 0) {
                throw new Refusal(
                        NPP_SIZE_ERROR,
                        "The ROI is " + text(roi) + " and the step of the Y and UV planes is " + step
                                + ". As in NPP, the width must be even and that step a multiple of 4." + leastSteps()
                                + " YuvConversion takes any size and step.");
            }
            if (roi.width() > 0 && roi.height() > 0) {
                checkStep("destination", destinationStep, 3L * roi.width());
                checkStep("Y and UV planes", step, leastNv12Step());
                Image luma = bytesAt("Y plane", y, to, step, C1, roi.width(), roi.height());
                Image chroma = bytesAt("UV plane", uv, to, step, C1, roi.width(), half(roi.height()));
                runNv12(luma, chroma, to, output(to, roi.height()));
            }
            return NppStatus.succeed();
        } catch (Refusal refusal) {
            return refusal.report(function);
        }
    }

    /** The kernel reads a pair of chroma bytes as one 16-bit sample, which needs an even address. */
    private void runNv12(Image luma, Image chroma, NppPointer to, Image output) {
        DeviceMemory bytes = DeviceMemory.of(chroma);
        if (bytes.isAligned(U16, 0, chroma.step())) {
            Image pairs = bytes.image(U16, C1, 0, chroma.step(), chroma.width() / 2, chroma.height());
            run(NV12, List.of(luma, pairs), to, output);
            return;
        }
        try (Image aligned = Image.allocate(U8, C1, chroma.width(), chroma.height(), chroma.device())) {
            chroma.copyTo(aligned);
            runNv12(luma, aligned, to, output);
        }
    }

    private void run(Orders orders, List<Image> inputs, NppPointer to, Image output) {
        to.block().forget(to.offset(), output);
        (blueFirst ? orders.bgr : orders.rgb).run(inputs, output);
    }

    private static NppPointer plane(@Nullable NppPointer @Nullable [] planes, int index, String name) throws Refusal {
        return present(planes == null || index >= planes.length ? null : planes[index], name);
    }

    private void checkStep(String name, int step, long least) throws Refusal {
        if (step < least) {
            throw new Refusal(NPP_STEP_ERROR, NppChecks.shortStep(name, step, least) + leastSteps());
        }
    }

    private String leastSteps() {
        int chroma = half(roi.width());
        String planes = interleaved
                ? leastNv12Step() + " for Y and UV"
                : roi.width() + ", " + chroma + ", " + chroma + " for Y, U, V";
        return " Steps count bytes: a " + text(roi) + " frame needs at least " + planes + ", and " + 3L * roi.width()
                + " for the destination.";
    }

    private long leastNv12Step() {
        return (roi.width() + 3L) / 4 * 4;
    }

    private Image output(NppPointer to, int height) throws Refusal {
        return bytesAt("destination", to, to, destinationStep, C3, roi.width(), height);
    }

    private static Image bytesAt(
            String name, NppPointer pointer, NppPointer to, int step, Layout layout, int width, int height)
            throws Refusal {
        NppChecks.usableRows(name, pointer, to, step, (long) width * layout.channels(), height);
        return pointer.image(U8, layout, 0, step, width, height);
    }

    private static int half(int size) {
        return size - size / 2;
    }
}
