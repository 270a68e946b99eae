package filtersmith.io.internal.video;

import filtersmith.Border;
import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.PixelType;
import filtersmith.filters.ConvertTo16uFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a filter does to one frame. The methods take the frame's bytes, and return an image that the caller closes. */
public sealed interface FrameSteps {
    ImageFilter filter();

    /** Returns the filtered frame, which may have another size, depth or sampling. */
    Image toFrame(Image frame, FrameColours from, FrameColours to, Scan scan);

    Image toPicture(Image frame, FrameColours colours, Scan scan);

    /** Filters the picture of a frame. */
    record OnPictures(ImageFilter filter, FieldRule rule) implements FrameSteps {
        @Override
        public Image toFrame(Image frame, FrameColours from, FrameColours to, Scan scan) {
            try (Image picture = from.toPicture(frame, scan);
                    Image result = Fields.filter(filter, picture, scan, rule)) {
                if (to.shape().hasColour() || !from.shape().hasColour()) {
                    return to.toFrame(result, scan);
                }
                FrameColours coloured = from.withSize(to.shape().size(), to.matrix());
                try (Image whole = coloured.toFrame(result, scan)) {
                    return coloured.convert(whole, to, scan);
                }
            }
        }

        @Override
        public Image toPicture(Image frame, FrameColours colours, Scan scan) {
            try (Image picture = colours.toPicture(frame, scan);
                    Image result = Fields.filter(filter, picture, scan, rule)) {
                // A user's own filter may hand back its input, which is closed here.
                Image copy = Scratch.like(result, result.type(), result.layout());
                return Scratch.filled(copy, () -> result.copyTo(copy));
            }
        }
    }

    /**
     * Filters the planes as they are stored, with deep samples stretched over 16u.
     *
     * @param border that of all planes, or null to leave chroma as it is and the filter with its own
     */
    record OnPlanes(ImageFilter filter, @Nullable Border border) implements FrameSteps {
        @Override
        public Image toFrame(Image frame, FrameColours from, FrameColours to, Scan scan) {
            if (from.shape().equals(to.shape())) {
                return filtered(frame, from, scan);
            }
            try (Image result = filtered(frame, from, scan)) {
                return from.convert(result, to, scan);
            }
        }

        private Image filtered(Image frame, FrameColours colours, Scan scan) {
            FrameShape shape = colours.shape();
            Image result = shape.allocate(frame.device());
            List<Image> from = shape.planesIn(frame);
            List<Image> to = shape.planesIn(result);
            return Scratch.filled(result, () -> {
                filterPlane(
                        border == null ? filter : filter.withBorder(border), shape, 0, from.get(0), to.get(0), scan);
                // Chroma that is sampled over the whole frame has no fields.
                Scan ofChroma = scan.chromaByField() || shape.sampling().down == 1 ? scan : Scan.PROGRESSIVE;
                for (int plane = 1; plane < from.size(); plane++) {
                    if (border == null) {
                        from.get(plane).copyTo(to.get(plane));
                    } else {
                        filterPlane(
                                filter.withBorder(colourless(border, shape)),
                                shape,
                                plane,
                                from.get(plane),
                                to.get(plane),
                                ofChroma);
                    }
                }
            });
        }

        @Override
        public Image toPicture(Image frame, FrameColours colours, Scan scan) {
            try (Image result = filtered(frame, colours, scan)) {
                return colours.toPicture(result, scan);
            }
        }

        private static Border colourless(Border border, FrameShape shape) {
            return border.mode() == Border.Mode.CONSTANT
                    ? Border.constant((shape.type().highest() + 1) / 2.0)
                    : border;
        }

        private static void filterPlane(
                ImageFilter filter, FrameShape shape, int plane, Image from, Image to, Scan scan) {
            boolean isChroma = plane > 0;
            double stretch = stretch(shape, shape.type(), isChroma);
            ImageFilter stretched =
                    stretch == 1 ? filter : ConvertTo16uFilter.of(stretch, 0).then(filter);
            try (Image result =
                    FrameSequence.part(plane, () -> Fields.filter(stretched, from, scan, FieldRule.APART))) {
                FrameColours.checkSize(result, from.size());
                FrameColours.checkHolds(result, false);
                double back = 1 / stretch(shape, result.type(), isChroma);
                if (back == 1) {
                    result.copyTo(to);
                } else if (result.type() == PixelType.U16 && to.type() == PixelType.U16) {
                    ToDepthFilter.of((float) back, shape.highest()).run(List.of(result), to);
                } else {
                    FrameColours.scaling(to.type(), back, 0).run(List.of(result), to);
                }
            }
        }

        /** Returns what takes the greatest luma to a type's white, or neutral chroma to its middle. */
        private static double stretch(FrameShape shape, PixelType type, boolean isChroma) {
            return isChroma
                    ? (type.highest() + 1.0) / (shape.highest() + 1)
                    : (double) type.highest() / shape.highest();
        }
    }
}
