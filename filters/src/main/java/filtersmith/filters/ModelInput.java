package filtersmith.filters;

import static filtersmith.filters.ModelRecipe.COLOURS;
import static filtersmith.filters.ModelRecipe.isGray;
import static java.util.Objects.requireNonNull;

import filtersmith.Affine;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.Size;
import filtersmith.Tensor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes frames of any sizes into a neural network's input: resized, padded and normalised, in one {@link Tensor}.
 *
 * <pre>{@code
 * ModelInput input = ModelInput.letterbox(640, 640).withPadding(114, 114, 114);
 * ModelFrame frame = ModelFrame.of(image);
 * input.store(List.of(frame), batch);
 * BoundingBox inImage = input.toFrame(frame, detected);
 * }</pre>
 *
 * <p>A float element is {@code (sample / white - mean) / deviation}, where white is 255 for 8u, the greatest sample for
 * 16u and 16s, and 1 for floats. A byte element goes from 0 to 255. Nothing is rounded on the way, and every device gives
 * the same bits. It is immutable, and new sizes and boxes compile nothing.
 */
public final class ModelInput implements Serializable {
    private static final long serialVersionUID = 1;
    private static final double[] ZEROS = {0, 0, 0};
    private static final double[] ONES = {1, 1, 1};

    private final Resampling how;
    private final ChannelOrder order;
    private final double[] padding;
    private final double[] means;
    private final double[] deviations;
    private final transient ModelRecipe recipe;

    private ModelInput(Resampling how, ChannelOrder order, double[] padding, double[] means, double[] deviations) {
        this.how = how;
        this.order = order;
        this.padding = padding;
        this.means = means;
        this.deviations = deviations;
        recipe = new ModelRecipe(how, order, padding, means, deviations);
    }

    /**
     * Fits each frame into the middle of this size, in proportion. It starts out linear and antialiased, with black
     * padding, in RGB order, and with floats from 0 to 1.
     */
    public static ModelInput letterbox(int width, int height) {
        return new ModelInput(Resampling.letterbox(width, height), ChannelOrder.RGB, ZEROS, ZEROS, ONES);
    }

    /** Stretches each frame to this size, and else starts out as {@link #letterbox} does. */
    public static ModelInput stretch(int width, int height) {
        return new ModelInput(Resampling.to(width, height), ChannelOrder.RGB, ZEROS, ZEROS, ONES);
    }

    /** Returns the same with another way to resize. */
    public ModelInput withMethod(ResizeMethod method) {
        return new ModelInput(how.withMethod(method), order, padding, means, deviations);
    }

    /** Returns the same with or without antialiasing. A model that was trained on OpenCV's resize saw none. */
    public ModelInput withAntialiasing(boolean on) {
        return new ModelInput(how.withAntialiasing(on), order, padding, means, deviations);
    }

    /** Returns the same for a model that takes its channels in this order. */
    public ModelInput withOrder(ChannelOrder order) {
        return new ModelInput(how, requireNonNull(order, "order"), padding, means, deviations);
    }

    /** Returns the same with this colour, from 0 to 255, for the bars and beyond a frame's edges. It is normalised too. */
    public ModelInput withPadding(int red, int green, int blue) {
        if (((red | green | blue) & ~0xff) != 0) {
            throw new IllegalArgumentException("The padding cannot be (" + red + ", " + green + ", " + blue
                    + "). Give red, green and blue from 0 to 255, whatever the frames' pixel type.");
        }
        return new ModelInput(how, order, new double[] {red, green, blue}, means, deviations);
    }

    /**
     * Returns the same with a mean to subtract and a deviation to divide by, both on a scale where white is 1. Give one
     * number for all channels, or three in the tensor's order.
     */
    public ModelInput withNormalization(double[] means, double[] deviations) {
        double[] ownMeans = forEachColour("means", means);
        double[] ownDeviations = forEachColour("deviations", deviations);
        for (int i = 0; i < COLOURS; i++) {
            Checks.finite("mean", ownMeans[i]);
            Checks.positive("deviation", ownDeviations[i]);
        }
        return new ModelInput(how, order, padding, ownMeans, ownDeviations);
    }

    private static double[] forEachColour(String name, double[] values) {
        if (requireNonNull(values, name).length != 1 && values.length != COLOURS) {
            throw new IllegalArgumentException(
                    "There are " + values.length + " " + name + ". Give one for all channels, or one for each of 3.");
        }
        return values.length == 1 ? new double[] {values[0], values[0], values[0]} : values.clone();
    }

    /** Returns the size of an item. */
    public Size size() {
        return how.sizeFor(new Size(1, 1));
    }

    /**
     * Makes each frame into the tensor's item of the same index. Items beyond the list keep their elements. A tensor of
     * one channel gets the frames' luma. On a GPU, frames of one variant share a launch.
     *
     * @throws IllegalArgumentException before any item is written, if the tensor has another size, too few items or four
     *     channels, or cannot hold the normalisation; or if a frame is on another device, or has integers and a mean
     *     is beyond 1
     */
    public void store(List<ModelFrame> frames, Tensor tensor) {
        check(requireNonNull(tensor, "tensor"));
        Map<List<Image>, Integer> uses = new HashMap<>();
        for (ModelFrame frame : requireNonNull(frames, "frames")) {
            uses.merge(requireNonNull(frame, "frame").planes, 1, Integer::sum);
        }
        Map<List<Object>, Image> converted = new HashMap<>();
        try {
            List<Tensor.Source> sources = new ArrayList<>();
            for (ModelFrame frame : frames) {
                ModelSteps steps = recipe.stepsFor(frame, tensor);
                ImageFilter before = steps.before();
                // Only a GPU is sure to decode just what it reads. Else a frame's boxes share one conversion.
                if (before != null
                        && uses.getOrDefault(frame.planes, 0) > 1
                        && !(frame.decoder != null && tensor.device().isGpu())) {
                    Image whole =
                            converted.computeIfAbsent(List.of(before, frame.planes), key -> before.run(frame.planes));
                    sources.add(new Tensor.Source(steps.afterConversion(frame), List.of(whole)));
                } else {
                    sources.add(new Tensor.Source(steps.all(frame), frame.planes));
                }
            }
            tensor.storeEach(sources);
        } finally {
            converted.values().forEach(Image::close);
        }
    }

    private void check(Tensor tensor) {
        String problem = null;
        if (!tensor.size().equals(size())) {
            problem = "Its items are " + size() + ". Allocate the tensor with size().";
        } else if (tensor.channels() > COLOURS) {
            problem = "Its items have 3 channels, or 1. For a fourth, give Tensor.storeEach a filter of your own.";
        } else if (tensor.type() == Tensor.Type.UINT8
                && !(Arrays.equals(means, ZEROS) && Arrays.equals(deviations, ONES))) {
            problem = "Bytes cannot hold normalised values. Leave out withNormalization, or use a tensor of floats.";
        } else if (tensor.channels() == 1 && !(isGray(means) && isGray(deviations))) {
            problem = "Its means and deviations differ by colour. Give one of each.";
        }
        if (problem != null) {
            throw new IllegalArgumentException("This model input does not fit the " + tensor + ". " + problem);
        }
    }

    /** Returns the map from a place in a frame's item to the same place in the whole frame, as for a key point. */
    public Affine toFrame(ModelFrame frame) {
        return requireNonNull(frame, "frame").narrow(how).toSource(frame.size());
    }

    /** Returns where a box in a frame's item lies in the whole frame. It is not clipped to that. */
    public BoundingBox toFrame(ModelFrame frame, BoundingBox inItem) {
        Affine map = toFrame(frame);
        return new BoundingBox(
                map.x(inItem.x(), inItem.y()),
                map.y(inItem.x(), inItem.y()),
                map.xx() * inItem.width(),
                map.yy() * inItem.height());
    }

    @Override
    public String toString() {
        return "ModelInput(" + how.withFill(padding) + ", " + order + ", means " + Arrays.toString(means)
                + ", deviations " + Arrays.toString(deviations) + ")";
    }

    private Object readResolve() {
        return new ModelInput(how, order, padding, means, deviations);
    }
}
