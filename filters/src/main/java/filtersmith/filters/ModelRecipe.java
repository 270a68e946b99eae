package filtersmith.filters;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.Size;
import filtersmith.Tensor;
import filtersmith.filters.internal.NormalizeColoursFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Chooses the filters that make a frame into an item of a {@link ModelInput}. */
final class ModelRecipe {
    static final int COLOURS = 3;
    private static final int MOST_KINDS = 64;
    private static final double WHITE_BYTE = 255;

    private final Resampling how;
    private final ChannelOrder order;
    private final double[] padding;
    private final double[] means;
    private final double[] deviations;
    /** Filters keep their plans, so a video's frames are planned once. Cameras of several sizes get a filter each. */
    private final Map<Kind, ModelSteps> known = new ConcurrentHashMap<>();

    /** What decides all the steps of a frame but its box. */
    private record Kind(
            PixelType type,
            Layout layout,
            Size size,
            ChannelOrder order,
            @Nullable ImageFilter decoder,
            boolean toBytes,
            int channels) {}

    ModelRecipe(Resampling how, ChannelOrder order, double[] padding, double[] means, double[] deviations) {
        this.how = how;
        this.order = order;
        this.padding = padding;
        this.means = means;
        this.deviations = deviations;
    }

    ModelSteps stepsFor(ModelFrame frame, Tensor tensor) {
        if (known.size() > MOST_KINDS) {
            known.clear();
        }
        Image first = frame.planes.get(0);
        Layout layout = frame.decoder == null ? first.layout() : Layout.C3;
        boolean toBytes = tensor.type() == Tensor.Type.UINT8;
        return known.computeIfAbsent(
                new Kind(first.type(), layout, frame.size(), frame.order, frame.decoder, toBytes, tensor.channels()),
                this::stepsOf);
    }

    private ModelSteps stepsOf(Kind kind) {
        if (kind.type.isInteger() && Arrays.stream(means).anyMatch(mean -> Math.abs(mean) > 1)) {
            throw new IllegalArgumentException("The means " + Arrays.toString(means) + " lie beyond the white of "
                    + kind.type.label() + " frames, which counts as 1. If the model's are from 0 to 255, divide them"
                    + " and the deviations by 255.");
        }
        List<ImageFilter> before = new ArrayList<>();
        if (kind.decoder != null) {
            before.add(kind.decoder);
        }
        if (kind.type == PixelType.F64) {
            before.add(ConvertTo32fFilter.of(1, 0));
        }
        Layout layout = kind.layout;
        if (layout == Layout.C1 && !isGray(padding)) {
            before.add(NormalizeColoursFilter.of(false, 1, 1, 1, 0, 0, 0));
            layout = Layout.C3;
        }
        double white = kind.type.opaque();
        double[] fill = new double[layout.channels()];
        for (int i = 0; i < Math.min(COLOURS, fill.length); i++) {
            fill[i] = padding[kind.order == ChannelOrder.BGR ? COLOURS - 1 - i : i] * white / WHITE_BYTE;
        }
        ImageFilter after = normalization((kind.toBytes ? WHITE_BYTE : 1) / white, layout, kind.order, kind.channels);
        return new ModelSteps(
                before.stream().reduce(ImageFilter::then).orElse(null),
                how.withFill(fill),
                kind.toBytes ? after.then(ConvertTo8uFilter.of(1, 0)) : after);
    }

    private ImageFilter normalization(double scale, Layout layout, ChannelOrder given, int channels) {
        float[] gains = new float[COLOURS];
        float[] biases = new float[COLOURS];
        for (int i = 0; i < COLOURS; i++) {
            gains[i] = (float) (scale / deviations[i]);
            biases[i] = (float) (-means[i] / deviations[i]);
        }
        if (channels == COLOURS) {
            return NormalizeColoursFilter.of(
                    given != order, gains[0], gains[1], gains[2], biases[0], biases[1], biases[2]);
        }
        ImageFilter scaled = ConvertTo32fFilter.of(gains[0], biases[0]);
        return layout == Layout.C1
                ? scaled
                : (given == ChannelOrder.RGB ? GrayFilter.ofRgb() : GrayFilter.ofBgr()).then(scaled);
    }

    static boolean isGray(double[] colour) {
        return colour[0] == colour[1] && colour[1] == colour[2];
    }
}
