package filtersmith.cli.internal.steps;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.MergeChannelsFilter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The steps, with a refusal that names the missing step where a video cannot hold their result.
 *
 * @param frames the variant that the steps are given
 */
record CheckedForVideo(ImageFilter steps, Variant frames, boolean dropsAlpha) {
    @SuppressWarnings("serial") // the command's filters never leave it
    ImageFilter asFilter() {
        return Graph.of((List<Image> inputs) -> checked(inputs));
    }

    private Image checked(List<Image> inputs) {
        Image result = steps.run(inputs);
        Optional<String> problem = problem(new Variant(result.type(), result.layout()));
        if (problem.isPresent()) {
            throw new Failure(
                    "The steps give " + result.type().label() + " " + result.layout() + ", but " + problem.get());
        }
        return result.layout().channels() < 4 ? result : colours(result);
    }

    /** Returns a new C3 image of the first three channels. */
    static Image colours(Image image) {
        return Graph.of((Image in) -> MergeChannelsFilter.of()
                        .run(Stream.of(0, 1, 2)
                                .map(channel -> ExtractChannelFilter.of(channel).run(in))
                                .toList()))
                .apply(image);
    }

    private Optional<String> problem(Variant result) {
        if (result.type() != PixelType.U8 && result.type() != PixelType.U16) {
            // Deep frames fit 16s only at half their scale. Any other result is taken to have the scale of the frames.
            String step = result.type() == PixelType.S16 && frames.type() == PixelType.U16
                    ? "convert:to=16u,scale=2.000031"
                    : "convert:to=" + frames.type().label();
            return Optional.of("video is written from 8u or 16u. Add a last step such as " + step + ".");
        }
        if (frames.layout() == Layout.C1 && result.layout() != Layout.C1) {
            return Optional.of("mono video, like a single plane, has one channel. Add the last step gray.");
        }
        return result.layout().channels() == 4 && !dropsAlpha
                ? Optional.of("video has no alpha. Give --alpha drop.")
                : Optional.empty();
    }
}
