package filtersmith.filters;

import filtersmith.FilterCheck;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The convolution, box and morphology built-ins against the reference back end, on regions and extreme values. */
abstract class ReferenceCases extends OnDevice {
    static Stream<ImageFilter> filters() {
        Mask mask = Mask.rectangle(2, 3).withAnchor(1, 2);
        return Stream.of(Definition.boxAndMorphology(mask), Definition.dense(mask), Definition.separable(mask))
                .flatMap(List::stream)
                .map(Definition::filter);
    }

    @ParameterizedTest
    @MethodSource("filters")
    void matchesTheReference(ImageFilter filter) {
        // Only the box adds floats in an order of the back end's choosing.
        compare(filter, filter instanceof BoxFilter ? 1e-6 : 0);
    }

    void compare(ImageFilter filter, double tolerance) {
        FilterCheck.matchesReference(filter, device, tolerance);
    }
}
