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

/** Checks an application of a filter, and turns it into a {@link Call} whose output overlaps nothing that it reads. */
public final class Dispatcher {
    private Dispatcher() {}

    /** Filters into existing pixels. All views belong to the back end. An AC4 output keeps its alpha. */
    public static void run(Backend backend, Binding binding, List<View> inputs, View output) {
        FilterDefinition definition = binding.definition();
        checkInputCount(definition, inputs.size());
        KernelDefinition kernel = kernel(definition, VariantPart.TYPE.resolve(definition, inputs, output));
        VariantPart.LAYOUT.resolve(definition, inputs, output);
        checkInputs(binding, inputs, output.width(), output.height());

        int window = first(definition, Kind.WINDOW);
        View place = window < 0 ? output : inputs.get(window);
        if (!Overlap.between(binding, inputs, output)) {
            backend.run(new Call(binding, kernel, inputs, output, place.x(), place.y(), Call.KEEP_ALPHA));
            return;
        }
        View temporary = Views.allocateLike(backend, output);
        try {
            if (output.layout() == Layout.AC4) {
                backend.copy(output.rows(), temporary.rows());
            }
            backend.run(new Call(binding, kernel, inputs, temporary, place.x(), place.y(), Call.KEEP_ALPHA));
            backend.copy(temporary.rows(), output.rows());
        } finally {
            temporary.memory().close();
        }
    }

    /** Filters into new pixels, whose memory the caller closes. */
    public static View runIntoNew(Backend backend, Binding binding, List<View> inputs) {
        FilterDefinition definition = binding.definition();
        checkInputCount(definition, inputs.size());
        PixelType variantType = VariantPart.TYPE.resolve(definition, inputs, null);
        PixelType type = VariantPart.TYPE.ofOutput(definition, variantType);
        Layout layout = VariantPart.LAYOUT.ofOutput(definition, VariantPart.LAYOUT.resolve(definition, inputs, null));

        int window = first(definition, Kind.WINDOW);
        int halfSize = window < 0 ? first(definition, Kind.HALF_SIZE_WINDOW) : -1;
        View model = inputs.get(window >= 0 ? window : Math.max(halfSize, 0));
        int width = halfSize < 0 ? model.width() : Math.multiplyExact(2, model.width());
        int height = halfSize < 0 ? model.height() : Math.multiplyExact(2, model.height());
        checkInputs(binding, inputs, width, height);

        View output = Views.allocate(backend, type, layout, width, height, false);
        try {
            int alphaInput = Call.KEEP_ALPHA;
            if (layout == Layout.AC4 && lendsAlpha(inputs.get(0), output)) {
                alphaInput = 0;
            } else if (layout == Layout.AC4) {
                Fills.opaque(backend, output);
            }
            View place = window < 0 ? output : model;
            KernelDefinition kernel = kernel(definition, variantType);
            backend.run(new Call(binding, kernel, inputs, output, place.x(), place.y(), alphaInput));
            return output;
        } catch (RuntimeException | Error e) {
            output.memory().close();
            throw e;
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

    private static boolean lendsAlpha(View input, View output) {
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
