package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Image16sC3;
import filtersmith.Image32fC1;
import filtersmith.Image32fC3;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.filters.AddFilter;
import filtersmith.filters.OnDevice;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Kernels that return several images. */
abstract class SeveralOutputsCases extends OnDevice {
    static final SlopeFilter SLOPE = SlopeFilter.of();

    private Image32fC1 squares() {
        return Image32fC1.from(new float[] {0, 1, 4, 9, 16, 25}, 3, 2, device);
    }

    @Test
    void eachComponentIsAnImage() {
        try (SlopeFilter.Outputs<Image32fC1, Image32fC1> slopes = SLOPE.apply(squares())) {
            assertThat(slopes.dx().toArray()).isEqualTo(new float[] {1, 4, 3, 7, 16, 9});
            assertThat(slopes.dy().toArray()).isEqualTo(new float[] {9, 15, 21, 9, 15, 21});
        }
        assertThat(SLOPE.withBorder(Border.constant(0)).apply(squares()).dy().toArray())
                .isEqualTo(new float[] {9, 16, 25, 0, -1, -4});
    }

    @Test
    void eachHasItsPinsAndTheMethodsValues() {
        SurveyFilter survey = SurveyFilter.square(3, 40);
        try (Device reference = Device.reference()) {
            Image8uC3 in = (Image8uC3) RandomChain.region(U8, C3, 37, 9, 2, device);
            SurveyFilter.Outputs<Image16sC3, Image32fC3, Image8uC1, Image16sC3> facts = survey.apply(in);
            List<Image> actual = List.of(facts.range(), facts.ratio(), facts.border(), facts.darker());
            List<Image> expected = survey.run(List.of(RandomChain.region(U8, C3, 37, 9, 2, reference)));
            for (int i = 0; i < expected.size(); i++) {
                Pixels.assertSame(i, actual.get(i), expected.get(i));
            }
        }
    }

    @Test
    void theyAreStepsOfAGraph() {
        Graph<Image32fC1, Image32fC1> sum = Graph.of((Image32fC1 in) -> {
            try (SlopeFilter.Outputs<Image32fC1, Image32fC1> slopes = SLOPE.apply(in)) {
                return AddFilter.of().apply(slopes.dx(), slopes.dy());
            }
        });
        assertThat(sum.apply(squares()).toArray()).isEqualTo(new float[] {10, 19, 24, 16, 31, 30});
        assertThat(Graph.of((Image32fC1 in) -> SLOPE.apply(in))
                        .apply(squares())
                        .dy()
                        .toArray())
                .isEqualTo(new float[] {9, 15, 21, 9, 15, 21});
    }

    @Test
    void eitherMayReplaceARegionOfTheInput() {
        for (int inPlace = 0; inPlace < 2; inPlace++) {
            Image in = RandomChain.region(F32, AC4, 21, 7, 2, device);
            List<Image> destinations = new ArrayList<>(List.of(RandomChain.region(F32, AC4, 21, 7, 3, device)));
            destinations.add(inPlace, in);
            List<Image> expected = destinations.stream().map(Pixels::copyOf).toList();
            SLOPE.dx().run(List.of(in), expected.get(0));
            SLOPE.dy().run(List.of(in), expected.get(1));

            SLOPE.run(List.of(in), destinations);
            Pixels.assertSame("dx", destinations.get(0), expected.get(0));
            Pixels.assertSame("dy", destinations.get(1), expected.get(1));
        }
    }

    @Test
    void theyShareAStatedSize() {
        Image8uC1 frame = Image8uC1.from(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}, 3, 3, device);
        SplitFilter.Outputs<Image8uC1, Image8uC1> fields = SplitFilter.of(
                        SeveralSteps.Split.First.BOTTOM, new SeveralSteps.Split.Margin(1, 0))
                .apply(frame);
        assertThat(fields.first().toArray()).isEqualTo(new byte[] {5, 6});
        assertThat(fields.second().toArray()).isEqualTo(new byte[] {2, 3});
    }
}
