package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.GeneratedFilter;
import filtersmith.Graph;
import filtersmith.Image32fC1;
import filtersmith.Image8uC1;
import filtersmith.KernelFaultException;
import filtersmith.spi.Reduction;
import filtersmith.spi.Reduction.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Also what no back end takes part in. */
final class SeveralOutputsCpuTest extends SeveralOutputsCases {
    @Override
    protected Device open() {
        return Device.cpu();
    }

    @Test
    void everyVariantMatchesTheMethod() {
        FilterCheck.matchesReference(SLOPE, device);
        FilterCheck.matchesReference(SurveyFilter.square(5, 30), device);
    }

    @Test
    void anOutputComputesOnlyWhatItNeeds() {
        SurveyFilter survey = SurveyFilter.square(3, 0);
        assertThat(reductionsOf(survey.range())).containsExactly(Operation.MIN, Operation.MAX);
        assertThat(reductionsOf(survey.ratio())).containsExactly(Operation.MIN, Operation.MAX, Operation.SUM);
        assertThat(reductionsOf(survey.darker())).isEmpty();
        assertThat(survey.range().definition().kernels().get(0).traits().reads())
                .isEqualTo(1);

        Image32fC1 in = Image32fC1.allocate(4, 4, device);
        Plans.assertPasses(Graph.of((Image32fC1 each) -> SLOPE.apply(each).dy()).plan(in))
                .endsWith(":\n  1. Slope.dy -> 32fC1");
    }

    private static List<Operation> reductionsOf(GeneratedFilter output) {
        return output.definition().kernels().get(0).reductions().stream()
                .map(Reduction::operation)
                .toList();
    }

    @Test
    void aFaultBelongsToTheOutputThatNeedsIt() {
        Image8uC1 even = Image8uC1.from(new byte[] {6}, 1, 1, device);
        assertThat(assertThrows(
                        KernelFaultException.class, () -> ShareFilter.of().apply(even)))
                .hasMessageThat()
                .startsWith("Share.share failed");
        assertThat(ShareFilter.of().same().apply(even).toArray()).isEqualTo(new byte[] {6});
    }

    @Test
    void closingTheOutputsClosesEveryImage() {
        SlopeFilter.Outputs<Image8uC1, Image8uC1> slopes = SLOPE.apply(Image8uC1.allocate(2, 2, device));
        slopes.close();
        assertThrows(IllegalStateException.class, slopes.dx()::toArray);
        assertThrows(IllegalStateException.class, slopes.dy()::toArray);
    }

    @Test
    void badDestinationsAreRefusedBeforeAnyIsWritten() {
        Image8uC1 in = Image8uC1.from(new byte[] {0, 9}, 2, 1, device);
        Image8uC1 out = Image8uC1.allocate(3, 1, device);
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> SLOPE.apply(in, out.roi(0, 0, 2, 1), out.roi(1, 0, 2, 1))))
                .hasMessageThat()
                .startsWith("The destinations of Slope.dx and Slope.dy overlap.");
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> SLOPE.apply(in, out.roi(0, 0, 2, 1), Image8uC1.allocate(5, 5, device))))
                .hasMessageThat()
                .startsWith("Slope.dy's input 'in' is 2x1, but its output is 5x5.");
        assertThat(assertThrows(IllegalArgumentException.class, () -> SLOPE.run(List.of(in), List.of(out))))
                .hasMessageThat()
                .startsWith("Slope.dx and Slope.dy each need a destination");
        assertThat(out.toArray()).isEqualTo(new byte[3]);
    }
}
