package filtersmith;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The work that {@link Graph#replacingSteps} records in place of a filter's steps. Each comes with its border. */
@FunctionalInterface
public interface StepReplacement {
    /** Returns what stands for the result of a kernel. */
    Image kernel(GeneratedFilter step, List<Image> inputs);

    /**
     * Returns what stands for the result of a {@link CompositeFilter}, or nothing to be given its parts instead. Labelling
     * and its kin have no parts, and then run as they are.
     */
    default Optional<Image> composite(ImageFilter step, List<Image> inputs) {
        return Optional.empty();
    }

    /** Returns the images that a measuring kernel gets in place of its inputs. */
    default List<Image> measured(MeasuringFilter<?> step, List<Image> inputs) {
        return inputs;
    }

    /**
     * Returns the images that it keeps beside one, by their roles. They pass from round to round of a loop, and from frame to
     * frame, along with that.
     */
    default Map<String, Image> companionsOf(Image image) {
        return Map.of();
    }

    /** Learns of a companion that has passed on with an image. */
    default void accompany(Image image, String role, Image companion) {}

    /** Returns what {@link Earlier#state} goes on from, given the last frame's image and what a first frame would get. */
    default Image resumed(Image last, Image first) {
        return last;
    }
}
