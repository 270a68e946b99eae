package filtersmith.io.internal.video;

import filtersmith.Border;
import filtersmith.FrameSequence;
import filtersmith.Image;
import filtersmith.ImageFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The filter of a frame loop: from the bytes of a frame to the bytes of its result, each as an image of one row.
 *
 * @param past null if the frames do not depend on each other
 */
public record FrameFilter(
        FrameSteps steps,
        FrameColours from,
        FrameColours to,
        Scan scan,
        @Nullable FrameSequence past) implements ImageFilter {
    @Override
    public Image run(List<? extends Image> inputs) {
        return past == null
                ? steps.toFrame(inputs.get(0), from, to, scan)
                : past.next(() -> steps.toFrame(inputs.get(0), from, to, scan));
    }

    @Override
    public void run(List<? extends Image> inputs, Image output) {
        try (Image result = run(inputs)) {
            result.copyTo(output);
        }
    }

    /** A row of bytes has no border. The steps have their own. */
    @Override
    public ImageFilter withBorder(Border border) {
        return this;
    }
}
