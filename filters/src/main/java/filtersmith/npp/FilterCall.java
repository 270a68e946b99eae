package filtersmith.npp;

import static filtersmith.npp.NppChecks.present;
import static filtersmith.npp.NppChecks.text;
import static filtersmith.npp.NppStatus.NPP_ANCHOR_ERROR;
import static filtersmith.npp.NppStatus.NPP_DIVISOR_ERROR;
import static filtersmith.npp.NppStatus.NPP_MASK_SIZE_ERROR;
import static filtersmith.npp.NppStatus.NPP_NOT_SUPPORTED_MODE_ERROR;
import static filtersmith.npp.NppStatus.NPP_OUT_OFF_RANGE_ERROR;
import static filtersmith.npp.NppStatus.NPP_SIZE_ERROR;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.npp.internal.NppPadFilter;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a convolution, box or morphology function. It gathers the arguments, and checks them in NPP's order. */
@GenerateNppi
final class FilterCall {
    private static final NppiSize THREE_BY_THREE = new NppiSize(3, 3);
    private static final NppiPoint CENTRE = new NppiPoint(1, 1);
    private static final ByteBuffer NO_COEFFICIENTS = ByteBuffer.allocate(0);
    private static final Border ZEROS = Border.constant(0);

    private enum Borders {
        NONE,
        REPLICATE,
        ANY
    }

    private final String function;
    private final PixelType type;
    private final Layout layout;
    private @Nullable NppPointer source;
    private int sourceStep;
    private @Nullable NppPointer destination;
    private int destinationStep;
    private @Nullable NppiSize roi;
    private Borders borders = Borders.NONE;
    private @Nullable NppiSize sourceSize;
    private @Nullable NppiPoint sourceOffset;
    private @Nullable NppiBorderType borderType;
    private @Nullable NppiSize maskSize;
    private @Nullable NppiPoint anchor;
    private boolean isRow;
    private boolean isColumn;
    private boolean takesCoefficients;
    private @Nullable NppPointer coefficients;
    private int divisor = 1;

    FilterCall(String function, PixelType type, Layout layout) {
        this.function = function;
        this.type = type;
        this.layout = layout;
    }

    FilterCall images(@Nullable NppPointer from, int fromStep, @Nullable NppPointer to, int toStep, NppiSize size) {
        source = from;
        sourceStep = fromStep;
        destination = to;
        destinationStep = toStep;
        roi = size;
        return this;
    }

    FilterCall border(NppiSize size, NppiPoint offset, @Nullable NppiBorderType requested) {
        borders = Borders.REPLICATE;
        sourceSize = size;
        sourceOffset = offset;
        borderType = requested;
        return this;
    }

    FilterCall anyBorder(NppiSize size, NppiPoint offset, @Nullable NppiBorderType requested) {
        border(size, offset, requested).borders = Borders.ANY;
        return this;
    }

    FilterCall window(NppiSize size, NppiPoint cell) {
        maskSize = size;
        anchor = cell;
        return this;
    }

    FilterCall window3x3() {
        return window(THREE_BY_THREE, CENTRE);
    }

    FilterCall row(int taps, int tap) {
        isRow = true;
        return window(new NppiSize(taps, 1), new NppiPoint(tap, 0));
    }

    FilterCall column(int taps, int tap) {
        isColumn = true;
        return window(new NppiSize(1, taps), new NppiPoint(0, tap));
    }

    FilterCall coefficients(@Nullable NppPointer pointer) {
        takesCoefficients = true;
        coefficients = pointer;
        return this;
    }

    FilterCall divisor(int value) {
        divisor = value;
        return this;
    }

    NppStatus run(Operation operation) {
        try {
            filter(operation, present(source, "source"), present(destination, "destination"), present(roi, "ROI"));
            return NppStatus.succeed();
        } catch (Refusal refusal) {
            return refusal.report(function);
        }
    }

    private void filter(Operation operation, NppPointer from, NppPointer to, NppiSize size) throws Refusal {
        if (takesCoefficients) {
            present(coefficients, coefficientsName(operation));
        }
        checkRoi(operation, size);
        Border border = borders == Borders.NONE ? Border.REPLICATE : checkedBorder(operation);
        if (size.width() == 0 || size.height() == 0) {
            return;
        }
        NppChecks.rows("destination", to, destinationStep, size.width(), type, layout);
        if (divisor == 0) {
            throw new Refusal(
                    NPP_DIVISOR_ERROR, "The divisor is 0. Give the sum of the weights, or 1 to keep the plain sum.");
        }

        // NPP checks none of the rest.
        Mask window = checkedWindow(operation);
        NppChecks.usableRows("destination", to, to, destinationStep, (long) size.width() * pixelBytes(), size.height());
        Image output = to.image(type, layout, 0, destinationStep, size.width(), size.height());
        // Without a border, the source is just the pixels that the windows read, so that none ever applies.
        boolean bordered = borders != Borders.NONE;
        NppiPoint at =
                bordered ? present(sourceOffset, "source offset") : new NppiPoint(window.anchorX(), window.anchorY());
        Image input = bordered ? wholeSource(from, to, at) : aroundRoi(from, to, at, size, window);
        ImageFilter filter = recipe(operation, window, border, to).filter();
        to.block().forget(to.offset(), output);
        if (size.width() <= input.width() - at.x() && size.height() <= input.height() - at.y()) {
            filter.run(List.of(input.roi(at.x(), at.y(), size.width(), size.height())), output);
            return;
        }
        // NPP lets a ROI overhang its source, which no region of an image does.
        try (Image padded = Image.allocate(
                type, layout, size.width() + window.width() - 1, size.height() + window.height() - 1, input.device())) {
            NppPadFilter.of(at.x() - window.anchorX(), at.y() - window.anchorY())
                    .withBorder(border)
                    .run(List.of(input), padded);
            filter.run(List.of(padded.roi(window.anchorX(), window.anchorY(), size.width(), size.height())), output);
        }
    }

    private void checkRoi(Operation operation, NppiSize size) throws Refusal {
        NppChecks.notNegative(size);
        boolean needsColumns = operation.isMorphology() || (isColumn && borders == Borders.NONE);
        boolean needsRows = operation.isMorphology() || (isRow && borders == Borders.NONE);
        if ((needsColumns && size.width() == 0) || (needsRows && size.height() == 0)) {
            throw new Refusal(NPP_SIZE_ERROR, "The ROI is " + text(size) + ". Give each side at least 1 pixel.");
        }
    }

    private Border checkedBorder(Operation operation) throws Refusal {
        NppiSize size = present(sourceSize, "source size");
        NppiPoint offset = present(sourceOffset, "source offset");
        if (size.width() < 1 || size.height() < 1) {
            throw new Refusal(
                    operation.isMorphology() ? NPP_OUT_OFF_RANGE_ERROR : NPP_SIZE_ERROR,
                    "The source is " + text(size) + ". Give each side at least 1 pixel.");
        }
        checkInside(offset, "source offset", size, "source", NPP_OUT_OFF_RANGE_ERROR);
        NppiBorderType requested = borderType;
        if (requested == null || (borders == Borders.REPLICATE && requested != NppiBorderType.NPP_BORDER_REPLICATE)) {
            throw unsupportedBorder();
        }
        return switch (requested) {
            case NPP_BORDER_REPLICATE -> Border.REPLICATE;
            case NPP_BORDER_CONSTANT -> ZEROS;
            case NPP_BORDER_WRAP -> Border.WRAP;
            case NPP_BORDER_MIRROR -> Border.MIRROR;
            case NPP_BORDER_UNDEFINED -> throw unsupportedBorder();
        };
    }

    private Refusal unsupportedBorder() {
        return new Refusal(
                NPP_NOT_SUPPORTED_MODE_ERROR,
                "The border type is " + (borderType == null ? "unknown" : borderType)
                        + ". Like NPP, Nppi takes only NPP_BORDER_REPLICATE; NppiAnyBorder also takes"
                        + " NPP_BORDER_CONSTANT, NPP_BORDER_WRAP and NPP_BORDER_MIRROR.");
    }

    /** Returns the cells that a pixel reads. A convolution flips its weights, and the anchor with them. */
    private Mask checkedWindow(Operation operation) throws Refusal {
        NppiSize size = present(maskSize, "mask size");
        NppiPoint cell = present(anchor, "anchor");
        Mask rectangle;
        try {
            rectangle = Mask.rectangle(size.width(), size.height());
        } catch (IllegalArgumentException e) {
            throw new Refusal(NPP_MASK_SIZE_ERROR, String.valueOf(e.getMessage()));
        }
        checkInside(cell, "anchor", size, "mask", NPP_ANCHOR_ERROR);
        Mask anchored = rectangle.withAnchor(cell.x(), cell.y());
        return operation.isConvolution() ? anchored.flipped() : anchored;
    }

    private static void checkInside(NppiPoint point, String name, NppiSize size, String whole, NppStatus status)
            throws Refusal {
        if (point.x() < 0 || point.x() >= size.width() || point.y() < 0 || point.y() >= size.height()) {
            throw new Refusal(
                    status,
                    "The " + name + " (" + point.x() + ", " + point.y() + ") lies outside the " + text(size) + " "
                            + whole + ". Use x from 0 to " + (size.width() - 1) + " and y from 0 to "
                            + (size.height() - 1) + ".");
        }
    }

    private Image aroundRoi(NppPointer from, NppPointer to, NppiPoint at, NppiSize size, Mask window) throws Refusal {
        NppChecks.rows("source", from, sourceStep, size.width(), type, layout);
        long width = size.width() - 1L + window.width();
        long height = size.height() - 1L + window.height();
        if (Math.max(width, height) > Integer.MAX_VALUE) {
            throw new Refusal(NPP_SIZE_ERROR, "The ROI is " + text(size) + ", which is too large. Work in tiles.");
        }
        return checkedSource(
                from,
                to,
                at,
                new NppiSize((int) width, (int) height),
                "The mask reads around the ROI. Move the pointer inwards and shrink the ROI, or call the Border form.");
    }

    private Image wholeSource(NppPointer from, NppPointer to, NppiPoint at) throws Refusal {
        NppiSize whole = present(sourceSize, "source size");
        NppChecks.rows("source", from, sourceStep, whole.width(), type, layout);
        return checkedSource(
                from,
                to,
                at,
                whole,
                "Check its size and step. The pointer marks the pixel at the source offset, not the source's corner.");
    }

    /** Returns the image in which the pointer marks a pixel. */
    private Image checkedSource(NppPointer from, NppPointer to, NppiPoint at, NppiSize size, String advice)
            throws Refusal {
        long before = (long) at.y() * sourceStep + (long) at.x() * pixelBytes();
        long whole = (size.height() - 1L) * sourceStep + (long) size.width() * pixelBytes();
        NppChecks.usable("source", from, to, before, whole - before, advice);
        return from.image(type, layout, before, sourceStep, size.width(), size.height());
    }

    private Recipe recipe(Operation operation, Mask window, Border border, NppPointer to) throws Refusal {
        NppPointer pointer = coefficients;
        if (pointer == null) {
            return new Recipe(operation, type, window, divisor, border, NO_COEFFICIENTS);
        }
        String name = coefficientsName(operation);
        int bytes = window.count() * operation.coefficientBytes;
        NppChecks.aligned(name, pointer, operation.coefficientBytes);
        NppChecks.usable(name, pointer, to, 0, bytes, "Check the mask size and the type of the elements.");
        return new Recipe(
                operation, type, window, divisor, border, pointer.block().content(pointer.offset(), bytes));
    }

    private static String coefficientsName(Operation operation) {
        return operation.isConvolution() ? "kernel" : "mask";
    }

    private int pixelBytes() {
        return type.bytes() * layout.channels();
    }
}
