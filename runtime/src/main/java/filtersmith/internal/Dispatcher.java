package filtersmith.internal;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.internal.copy.Fills;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.InputDefinition.Kind;
import filtersmith.spi.KernelDefinition;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks an application of a filter, and turns it into a {@link Call} whose output overlaps nothing that it reads. */
public final class Dispatcher {
    private Dispatcher() {}

    /** Filters into existing pixels. All views belong to the back end. An AC4 output keeps its alpha. */
    public static void run(Backend backend, Binding binding, List<View> inputs, View output) {
        execute(backend, resolve(binding, inputs, output), false);
    }

    /** Checks the images, and touches none. With no output, the call has an outline of the one that it needs. */
    public static Call resolve(Binding binding, List<View> inputs, @Nullable View output) {
        FilterDefinition definition = binding.definition();
        checkInputCount(definition, inputs.size());
        PixelType type = VariantPart.TYPE.resolve(definition, inputs, output);
        Layout layout = VariantPart.LAYOUT.resolve(definition, inputs, output);
        View result = output != null ? output : outline(definition, inputs, type, layout);
        checkInputs(binding, inputs, result.width(), result.height());
        int window = first(definition, Kind.WINDOW);
        View place = window < 0 ? result : inputs.get(window);
        boolean takesAlpha = output == null && result.layout() == Layout.AC4 && lendsAlpha(inputs.get(0), result);
        return new Call(
                binding,
                kernel(definition, type),
                inputs,
                result,
                place.x(),
                place.y(),
                takesAlpha ? 0 : Call.KEEP_ALPHA,
                null);
    }

    private static View outline(FilterDefinition definition, List<View> inputs, PixelType type, Layout layout) {
        int window = first(definition, Kind.WINDOW);
        int halfSize = window < 0 ? first(definition, Kind.HALF_SIZE_WINDOW) : -1;
        View model = inputs.get(window >= 0 ? window : Math.max(halfSize, 0));
        int scale = halfSize < 0 ? 1 : 2;
        return Views.outline(
                VariantPart.TYPE.ofOutput(definition, type),
                VariantPart.LAYOUT.ofOutput(definition, layout),
                Math.multiplyExact(scale, model.width()),
                Math.multiplyExact(scale, model.height()));
    }

    /**
     * Runs a call, and returns its output. For an outline, that is new pixels, whose memory the caller closes; from a
     * pool, if they are {@code temporary}.
     */
    public static View execute(Backend backend, Call call, boolean temporary) {
        View output = call.output();
        if (Views.isOutline(output)) {
            return runIntoNew(
                    backend,
                    call,
                    temporary ? Views.allocateTemporary(backend, output) : Views.allocateLike(backend, output));
        }
        if (!Overlap.between(call.binding(), call.inputs(), output)) {
            backend.run(call);
            return output;
        }
        View aside = Views.allocateTemporary(backend, output);
        try {
            if (output.layout() == Layout.AC4) {
                backend.copy(output.rows(), aside.rows());
            }
            backend.run(call.on(call.inputs(), aside));
            backend.copy(aside.rows(), output.rows());
            return output;
        } finally {
            aside.memory().close();
        }
    }

    private static View runIntoNew(Backend backend, Call call, View output) {
        try {
            fillAlpha(backend, call, output);
            backend.run(call.on(call.inputs(), output));
            return output;
        } catch (RuntimeException | Error e) {
            output.memory().close();
            throw e;
        }
    }

    /** Makes a call's new output opaque, if it has an alpha that no input supplies. */
    public static void fillAlpha(Backend backend, Call call, View output) {
        if (output.layout() == Layout.AC4 && call.alphaInput() == Call.KEEP_ALPHA) {
            Fills.opaque(backend, output);
        }
    }

    public static void checkInputCount(FilterDefinition definition, int count) {
        if (count != definition.inputs().size()) {
            String names =
                    definition.inputs().stream().map(InputDefinition::name).collect(Collectors.joining(", "));
            throw new IllegalArgumentException(definition.name() + " takes one image for each of its inputs (" + names
                    + "), but was given " + count + ".");
        }
    }

    /** Returns whether a new AC4 image takes the alpha of this first input. */
    public static boolean lendsAlpha(View input, View output) {
        return input.layout().channels() == 4
                && input.type() == output.type()
                && input.width() == output.width()
                && input.height() == output.height();
    }

    private static int first(FilterDefinition definition, Kind kind) {
        for (int i = 0; i < definition.inputs().size(); i++) {
            if (definition.inputs().get(i).kind() == kind) {
                return i;
            }
        }
        return -1;
    }

    private static KernelDefinition kernel(FilterDefinition definition, PixelType type) {
        List<KernelDefinition> kernels = definition.kernels();
        for (int i = 0; i < kernels.size(); i++) {
            if (kernels.get(i).types().contains(type)) {
                return kernels.get(i);
            }
        }
        throw new IllegalStateException(definition.name() + " declares " + type + ", but has no kernel for it.");
    }

    private static void checkInputs(Binding binding, List<View> inputs, int width, int height) {
        FilterDefinition definition = binding.definition();
        for (int i = 0; i < inputs.size(); i++) {
            checkSize(definition, definition.inputs().get(i), inputs.get(i), width, height);
            checkConstants(binding, definition.inputs().get(i), inputs.get(i).layout());
        }
    }

    private static void checkSize(
            FilterDefinition definition, InputDefinition input, View view, int width, int height) {
        boolean half = input.kind() == Kind.HALF_SIZE_WINDOW;
        int neededWidth = half ? width - width / 2 : width;
        int neededHeight = half ? height - height / 2 : height;
        if (input.kind() != Kind.SAMPLER && (view.width() != neededWidth || view.height() != neededHeight)) {
            throw new IllegalArgumentException(definition.name() + "'s input '" + input.name() + "' is "
                    + Views.size(view) + ", but its output is " + width + "x" + height + ". "
                    + (half
                            ? "Give it half that size, rounded up: " + neededWidth + "x" + neededHeight + "."
                            : "Give them one size; roi(x, y, width, height) selects a part of the larger."));
        }
    }

    private static void checkConstants(Binding binding, InputDefinition input, Layout layout) {
        int count = binding.border().constants().size();
        boolean fits = count <= 1
                || count == layout.channels()
                || (layout == Layout.AC4 && count == 3)
                || (layout == Layout.C1 && binding.definition().inputs().size() > 1);
        if (!fits) {
            throw new IllegalArgumentException("The constant border has " + count + " values, but "
                    + binding.definition().name() + "'s input '" + input.name() + "' is " + layout
                    + ". Give one value for all channels, or one for each.");
        }
    }
}
