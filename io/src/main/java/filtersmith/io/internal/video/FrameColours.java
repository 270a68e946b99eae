package filtersmith.io.internal.video;

import filtersmith.DeviceMemory;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.util.List;
import java.util.Optional;

/**
 * Turns frames into pictures and back, on their device. A picture is RGB, or gray for mono, and its white is that of
 * its pixel type.
 *
 * <p>A pixel takes the chroma sample of its block, and a chroma sample is the mean of its block. Unlike interpolation,
 * that pair gives back the samples that it was given, wherever the video sites them.
 */
public record FrameColours(FrameShape shape, YuvMatrix matrix, YuvRange range) {
    /** Takes what is not given as players do: by the frame's size, and full range only for mono. */
    public static FrameColours of(FrameShape shape, Optional<YuvMatrix> matrix, Optional<YuvRange> range) {
        boolean highDefinition = shape.width() >= 1280 || shape.height() > 576;
        return new FrameColours(
                shape,
                matrix.orElse(highDefinition ? YuvMatrix.BT709 : YuvMatrix.BT601),
                range.orElse(shape.hasColour() ? YuvRange.LIMITED : YuvRange.FULL));
    }

    FrameColours withSize(Size size, YuvMatrix other) {
        return new FrameColours(
                FrameShape.of(size.width(), size.height(), shape.sampling(), shape.bits()), other, range);
    }

    /** Returns the filter that scales 8u or 16u samples into one of those types. */
    public static ImageFilter scaling(PixelType to, double scale, double offset) {
        return to == PixelType.U8 ? ConvertTo8uFilter.of(scale, offset) : ConvertTo16uFilter.of(scale, offset);
    }

    /** Returns a new picture of a frame's bytes. */
    public Image toPicture(Image frame, Scan scan) {
        List<Image> planes = shape.planesIn(frame);
        if (!shape.hasColour()) {
            double gain = white() / lumaSpan();
            return scaling(shape.type(), gain, -gain * black()).run(planes.get(0));
        }
        Image rgb = Scratch.like(planes.get(0), shape.type(), Layout.C3);
        return Scratch.filled(rgb, () -> {
            if (isByField(scan)) {
                decode(Fields.of(planes, 0), Fields.of(rgb, 0));
                decode(Fields.of(planes, 1), Fields.of(rgb, 1));
            } else {
                decode(planes, rgb);
            }
        });
    }

    /** Returns a new frame's bytes for a picture of 8u or 16u, whatever the video's depth. */
    public Image toFrame(Image picture, Scan scan) {
        checkHolds(picture, shape.hasColour());
        checkSize(picture, shape.size());
        Image frame = shape.allocate(picture.device());
        return Scratch.filled(frame, () -> encode(picture, shape.planesIn(frame), scan, true));
    }

    private void encode(Image picture, List<Image> planes, Scan scan, boolean withLuma) {
        if (picture.layout() == Layout.C1) {
            if (withLuma) {
                scaling(shape.type(), lumaSpan() / picture.type().highest(), black())
                        .run(List.of(picture), planes.get(0));
            }
            encodeNeutral(picture, planes);
        } else if (picture.type() != shape.type()) {
            try (Image scaled =
                    scaling(shape.type(), white() / picture.type().highest(), 0).run(picture)) {
                encode(scaled, planes, scan, withLuma);
            }
        } else {
            if (withLuma) {
                encodeLuma(picture, planes.get(0));
            }
            if (isByField(scan)) {
                // The even field comes last, as it owns the one chroma row of a frame that has only two rows.
                encodeChroma(Fields.of(picture, 1), Fields.of(planes, 1));
                encodeChroma(Fields.of(picture, 0), Fields.of(planes, 0));
            } else {
                encodeChroma(picture, planes);
            }
        }
    }

    /** Returns a new frame's bytes in another depth or sampling. Only chroma that is sampled anew goes through RGB. */
    public Image convert(Image frame, FrameColours to, Scan scan) {
        boolean resamples = to.shape.hasColour() && to.shape.sampling() != shape.sampling();
        Image result = to.shape.allocate(frame.device());
        List<Image> sources = shape.planesIn(frame);
        List<Image> planes = to.shape.planesIn(result);
        return Scratch.filled(result, () -> {
            double luma = to.lumaSpan() / lumaSpan();
            to.rescale(sources.get(0), luma, to.black() - luma * black(), planes.get(0));
            if (resamples) {
                try (Image picture = toPicture(frame, scan)) {
                    to.encode(picture, planes, scan, false);
                }
                return;
            }
            double chroma = to.chromaSpan() / chromaSpan();
            for (int plane = 1; plane < planes.size(); plane++) {
                to.rescale(
                        sources.get(plane), chroma, to.shape.neutral() - chroma * shape.neutral(), planes.get(plane));
            }
        });
    }

    private void rescale(Image source, double gain, double offset, Image plane) {
        ImageFilter scaled = scaling(shape.type(), gain, offset);
        if (shape.type() == PixelType.U8) {
            scaled.run(List.of(source), plane);
            return;
        }
        try (Image wide = scaled.run(source)) {
            ToDepthFilter.of(1, shape.highest()).run(List.of(wide), plane);
        }
    }

    static void checkSize(Image result, Size size) {
        if (!result.size().equals(size)) {
            throw new IllegalArgumentException(
                    "The filter gives a " + result + " where the video needs " + size
                            + ". State its size with @OutputSize, use a Graph, or give the results to a VideoWriter one by one.");
        }
    }

    static void checkHolds(Image result, boolean colour) {
        boolean typeFits = result.type() == PixelType.U8 || result.type() == PixelType.U16;
        if (!typeFits || !(result.layout() == Layout.C1 || (colour && result.layout() == Layout.C3))) {
            throw new IllegalArgumentException("This video is written from 8u or 16u " + (colour ? "C1 or C3" : "C1")
                    + ", not from a " + result + ". Chain a filter that converts it, such as "
                    + (typeFits ? "GrayFilter." : "ConvertTo8uFilter."));
        }
    }

    private boolean isByField(Scan scan) {
        return scan.chromaByField() && shape.sampling().down > 1 && shape.height() > 1;
    }

    private void decode(List<Image> planes, Image rgb) {
        Sampling sampling = shape.sampling();
        if (sampling == Sampling.YUV444) {
            decoder(WholePlanesToRgbFilter::of).run(planes, rgb);
        } else if (sampling == Sampling.YUV420 && planes.get(1).height() == (rgb.height() + 1) / 2) {
            decoder(HalfPlanesToRgbFilter::of).run(planes, rgb);
        } else {
            // A field of 4:2:0 comes here if it lacks its last chroma row, as with 486 lines.
            ImageFilter spread = SpreadChromaFilter.of(sampling.across / 2, sampling.down / 2);
            try (Image u = Scratch.like(rgb, shape.type(), Layout.C1);
                    Image v = Scratch.like(rgb, shape.type(), Layout.C1)) {
                spread.run(List.of(planes.get(1)), u);
                spread.run(List.of(planes.get(2)), v);
                decoder(WholePlanesToRgbFilter::of).run(List.of(planes.get(0), u, v), rgb);
            }
        }
    }

    private interface DecoderFactory {
        ImageFilter of(float black, float neutral, float gain, float redV, float greenU, float greenV, float blueU);
    }

    private ImageFilter decoder(DecoderFactory factory) {
        double red = matrix.redPerV() * white() / chromaSpan();
        double blue = matrix.bluePerU() * white() / chromaSpan();
        return factory.of(
                black(),
                shape.neutral(),
                (float) (white() / lumaSpan()),
                (float) red,
                (float) (-blue * matrix.blueShare() / greenShare()),
                (float) (-red * matrix.redShare() / greenShare()),
                (float) blue);
    }

    private void encodeNeutral(Image gray, List<Image> planes) {
        for (Image chroma : planes.subList(1, planes.size())) {
            scaling(shape.type(), 0, shape.neutral())
                    .run(List.of(gray.roi(0, 0, chroma.width(), chroma.height())), chroma);
        }
    }

    private void encodeLuma(Image rgb, Image luma) {
        double scale = lumaSpan() / white();
        PixelsToLumaFilter.of(black(), (float) (scale * matrix.redShare()), (float) (scale * greenShare()), (float)
                        (scale * matrix.blueShare()))
                .run(List.of(rgb), luma);
    }

    private void encodeChroma(Image rgb, List<Image> planes) {
        if (shape.sampling() == Sampling.YUV444) {
            encodeChroma(PixelsToChromaFilter::of, rgb, planes);
            return;
        }
        try (Image tints = Scratch.like(planes.get(1), PixelType.F64, Layout.C1)) {
            sumTints(rgb, tints);
            encodeChroma(TintsToChromaFilter::of, tints, planes);
        }
    }

    private interface ChromaFactory {
        ImageFilter of(float neutral, float red, float blue, float highest);
    }

    private void encodeChroma(ChromaFactory factory, Image source, List<Image> planes) {
        double u = chromaSpan() / white() / matrix.bluePerU();
        double v = chromaSpan() / white() / matrix.redPerV();
        factory.of(
                        shape.neutral(),
                        (float) (-u * matrix.redShare()),
                        (float) (u * (1 - matrix.blueShare())),
                        shape.highest())
                .run(List.of(source), planes.get(1));
        factory.of(
                        shape.neutral(),
                        (float) (v * (1 - matrix.redShare())),
                        (float) (-v * matrix.blueShare()),
                        shape.highest())
                .run(List.of(source), planes.get(2));
    }

    private void sumTints(Image rgb, Image tints) {
        int down = shape.sampling().down;
        DeviceMemory memory = DeviceMemory.of(rgb);
        if (rgb.type() == PixelType.U8
                && shape.sampling().across == 2
                && rgb.width() == 2 * tints.width()
                && rgb.height() == down * tints.height()
                && memory.isAligned(PixelType.U16, 0, rgb.step())) {
            Image pairs = memory.image(PixelType.U16, Layout.C3, 0, rgb.step(), tints.width(), rgb.height());
            PairTintsFilter.of()
                    .run(down == 1 ? List.of(pairs, pairs) : List.of(Fields.of(pairs, 0), Fields.of(pairs, 1)), tints);
        } else {
            BlockTintsFilter.of(shape.sampling().across, down).run(List.of(rgb), tints);
        }
    }

    private double greenShare() {
        return 1 - matrix.redShare() - matrix.blueShare();
    }

    private double white() {
        return shape.type().highest();
    }

    private int black() {
        return range == YuvRange.FULL ? 0 : 16 << (shape.bits() - 8);
    }

    private double lumaSpan() {
        return range == YuvRange.FULL ? shape.highest() : 219 << (shape.bits() - 8);
    }

    private double chromaSpan() {
        return range == YuvRange.FULL ? shape.highest() : 224 << (shape.bits() - 8);
    }
}
