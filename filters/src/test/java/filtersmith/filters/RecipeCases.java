package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.StructureTensorFilter.Part;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds a device against the reference back end, on the built-in graphs. */
abstract class RecipeCases extends OnDevice {
    /** The tolerance is for floating window sums, whose order is the back end's. */
    private record Case(ImageFilter filter, PixelType type, Layout layout, double tolerance) {}

    @Test
    void theyGiveTheReferenceResultsOnARegion() {
        JointGuidedFilter joint = JointGuidedFilter.of(1, 400);
        List<Case> cases = List.of(
                new Case(DifferenceOfGaussiansFilter.of(1, 2), U8, C3, 0),
                new Case(GuidedFilter.of(5, 400).withBorder(Border.MIRROR), F32, C1, 0.01),
                new Case(Graph.of((Image in) -> joint.apply(GrayFilter.ofRgb().run(in), in)), F32, C3, 1e-4),
                new Case(DiffusionFilter.of(4, 60), U8, C1, 0),
                new Case(DiffusionFilter.of(2, 60, 0.25, Conductance.RATIONAL), F64, C1, 0),
                new Case(DiffusionFilter.of(3, 150, 0.2, Conductance.TUKEY), F32, C1, 0),
                new Case(RichardsonLucyFilter.gaussian(0.6, 2), U16, C1, 0),
                new Case(StructureTensorFilter.of(1, Part.ORIENTATION), S16, C1, 0),
                new Case(
                        Graph.of((Image in) -> Pyramid.laplacian(in, 3).levels().get(1)), F32, C1, 0));
        onAllCores(cases, (own, test) -> {
            try (Device reference = Device.reference()) {
                assertThat(run(test, own))
                        .usingTolerance(test.tolerance())
                        .containsExactly(run(test, reference))
                        .inOrder();
            }
        });
    }

    private static double[] run(Case test, Device on) {
        Image noise =
                upload(SampleGrid.noise(64 * 32 * test.layout().channels(), U8), test.type(), test.layout(), 64, on);
        return download(test.filter().run(noise.roi(3, 2, 59, 23)));
    }
}
