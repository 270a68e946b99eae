package filtersmith.io.internal.video;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.Layout;
import filtersmith.Yuv420Image;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.Metadata;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the frames of a video into pictures, and pictures into frames.
 *
 * @param range the one that the user named, which overrides a header's
 * @param notices is told which conversion is used
 */
public record VideoColours(YuvMatrix matrix, Optional<YuvRange> range, Device device, Consumer<String> notices) {
    /** Returns the next frame as an RGB page, or as a gray one if it has no chroma. */
    public Optional<HostPage> decode(FrameReader frames) throws IOException {
        FrameShape shape = frames.header().shape();
        if (shape.sampling().equals("mono")) {
            notices.accept("Mono video is read as gray, with its values unchanged.");
            return frames.next().map(frame -> new HostPage(frame.planes().get(0), shape.highest()));
        }
        if (shape.bits() != 8 || shape.sampling().equals("411")) {
            throw new FileProblem("Only 8-bit 4:2:0, 4:2:2 and 4:4:4 can become RGB, but this is " + shape
                    + ". Convert it first, as with ffmpeg -pix_fmt yuv420p.");
        }
        YuvConversion conversion = conversion(range.or(frames.header()::range));
        return frames.next().map(frame -> new HostPage(toRgb(frame.planes(), shape, conversion), Metadata.NONE));
    }

    /** Returns a writer of 8u RGB pages as 4:2:0 frames. The first page sets their size. */
    public PageEncoder encode(Function<VideoHeader, FrameWriter> video) {
        YuvConversion conversion = conversion(range);
        return new PageEncoder() {
            private @Nullable FrameWriter frames;

            @Override
            public Set<Aspect> holds() {
                return Set.of();
            }

            @Override
            public void write(HostPage page) throws IOException {
                Picture rgb = page.picture();
                if (frames == null) {
                    frames = video.apply(VideoHeader.of420(rgb.width(), rgb.height(), Optional.of(conversion.range())));
                }
                frames.write(fromRgb(rgb, conversion));
            }
        };
    }

    private YuvConversion conversion(Optional<YuvRange> known) {
        YuvConversion conversion = YuvConversion.of(matrix, known.orElse(YuvRange.LIMITED));
        notices.accept("Colours are converted with the " + matrix + " matrix, in "
                + conversion.range().name().toLowerCase(Locale.ROOT) + " range.");
        return conversion;
    }

    /** The library converts 4:2:0. Doubling the luma of 4:2:2 or 4:4:4 makes that of them, and loses no chroma. */
    private Picture toRgb(List<Picture> planes, FrameShape shape, YuvConversion conversion) {
        Picture luma = planes.get(0)
                .resized(
                        shape.width() * 2 / shape.lumaPerChromaAcross(),
                        shape.height() * 2 / shape.lumaPerChromaDown());
        List<Yuv420Image.Plane> memory = Stream.of(luma, planes.get(1), planes.get(2))
                .map(plane -> new Yuv420Image.Plane(plane.bytes(), plane.width()))
                .toList();
        try (Yuv420Image frame =
                        Yuv420Image.from(memory, Yuv420Image.Format.I420, luma.width(), luma.height(), device);
                Image rgb = conversion.toRgb(frame)) {
            return Picture.of(rgb).resized(shape.width(), shape.height());
        }
    }

    private Frame fromRgb(Picture picture, YuvConversion conversion) {
        try (Image rgb = picture.toImage(Layout.C3, device);
                Yuv420Image frame = Yuv420Image.allocate(Yuv420Image.Format.I420, rgb.width(), rgb.height(), device)) {
            conversion.fromRgb((Image8uC3) rgb, frame);
            return new Frame(
                    Frame.PLAIN_LINE, frame.planes().stream().map(Picture::of).toList());
        }
    }
}
