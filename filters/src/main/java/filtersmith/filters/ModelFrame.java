package filtersmith.filters;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Resampling;
import filtersmith.Size;
import filtersmith.Yuv420Image;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link ModelInput} makes one item of: an image or a video frame, or a box in one. It copies and owns no pixels. */
public final class ModelFrame {
    final List<Image> planes;

    /** Turns the planes into R, G, B, unless they are one image. */
    final @Nullable ImageFilter decoder;

    final ChannelOrder order;
    private final @Nullable BoundingBox box;

    private ModelFrame(
            List<Image> planes, @Nullable ImageFilter decoder, ChannelOrder order, @Nullable BoundingBox box) {
        this.planes = planes;
        this.decoder = decoder;
        this.order = order;
        this.box = box;
    }

    /** Takes an image of any variant, which is gray or starts with red. A fourth channel is ignored. */
    public static ModelFrame of(Image image) {
        return of(image, ChannelOrder.RGB);
    }

    /** Takes an image whose channels have this order. */
    public static ModelFrame of(Image image, ChannelOrder order) {
        return new ModelFrame(List.of(requireNonNull(image, "image")), null, requireNonNull(order, "order"), null);
    }

    /** Takes a video frame in any of its formats, such as NV12. */
    public static ModelFrame of(Yuv420Image frame, YuvConversion colours) {
        ImageFilter decoder = requireNonNull(colours, "colours")
                .toRgbFilter(requireNonNull(frame, "frame").format(), Layout.C3);
        return new ModelFrame(frame.planes(), decoder, ChannelOrder.RGB, null);
    }

    /**
     * Returns a box of the whole frame. Whatever part of it lies beyond the frame's edges gets the padding colour.
     *
     * @throws IllegalArgumentException if the box is empty
     */
    public ModelFrame cut(BoundingBox box) {
        Checks.positive("width", requireNonNull(box, "box").width());
        Checks.positive("height", box.height());
        return new ModelFrame(planes, decoder, order, box);
    }

    Size size() {
        return new Size(planes.get(0).width(), planes.get(0).height());
    }

    boolean isWhole() {
        return box == null;
    }

    Resampling narrow(Resampling how) {
        return box == null ? how : how.withBox(box.x(), box.y(), box.width(), box.height());
    }

    @Override
    public String toString() {
        return (box == null ? "" : box + " of a ") + size() + " frame";
    }
}
