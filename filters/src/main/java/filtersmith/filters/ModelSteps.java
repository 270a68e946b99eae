package filtersmith.filters;

import filtersmith.ImageFilter;
import filtersmith.Resampling;
import filtersmith.filters.internal.ResampleToFloatsFilter;
import org.jspecify.annotations.Nullable;

/** The filters that take one kind of frame to a model's input: perhaps a conversion, a resampling, and what follows. */
final class ModelSteps {
    private final @Nullable ImageFilter before;
    private final Resampling how;
    private final ImageFilter after;
    private final ImageFilter ofWholeFrames;

    ModelSteps(@Nullable ImageFilter before, Resampling how, ImageFilter after) {
        this.before = before;
        this.how = how;
        this.after = after;
        ofWholeFrames = joined(before, how, after);
    }

    private static ImageFilter joined(@Nullable ImageFilter before, Resampling how, ImageFilter after) {
        ImageFilter resample = ResampleToFloatsFilter.of(how);
        return (before == null ? resample : before.then(resample)).then(after);
    }

    @Nullable
    ImageFilter before() {
        return before;
    }

    ImageFilter all(ModelFrame frame) {
        return frame.isWhole() ? ofWholeFrames : joined(before, frame.narrow(how), after);
    }

    ImageFilter afterConversion(ModelFrame frame) {
        return joined(null, frame.narrow(how), after);
    }
}
