package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Place;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Holds a device against the reference back end, on the built-ins that measure. */
abstract class MeasuredBuiltInCases extends OnDevice {
    private static final int WIDTH = 45;
    private static final int HEIGHT = 23;

    /** Something to compute from two images, whose numbers may differ by a share of their size. */
    private record Job(String name, PixelType type, double tolerance, BiFunction<Image, Image, double[]> numbers) {
        @Override
        public String toString() {
            return name + " on " + type;
        }
    }

    private static Job filter(ImageFilter filter, PixelType type) {
        return new Job(filter.toString(), type, 0, (a, b) -> download(filter.run(a)));
    }

    private static double[] statistics(Image a, Image b) {
        Statistics all = Statistics.of(a);
        Place place = all.minPlace().orElseThrow();
        return new double[] {all.sum(), all.deviation(), all.min(), all.max(), place.x(), place.y()};
    }

    private static double[] objects(Image a, Image b) {
        return ObjectTable.of(ConvertTo8uFilter.of(1 / 64.0, 0).run(a), b, 4).rows().stream()
                .flatMapToDouble(row -> DoubleStream.of(
                        (double) row.area(),
                        row.box().x(),
                        row.box().height(),
                        row.centroidX(),
                        row.centroidY(),
                        row.mean(),
                        row.max()))
                .toArray();
    }

    @Test
    void theyGiveTheReferenceResults() {
        List<Job> jobs = List.of(
                new Job("statistics", U8, 0, MeasuredBuiltInCases::statistics),
                new Job("moments", F32, 1e-13, (a, b) ->
                        new double[] {Moments.of(a).deviation()}),
                new Job(
                        "percentiles",
                        F32,
                        0,
                        (a, b) -> Percentiles.of(a, 0, 37, 100).toDoubles()),
                new Job(
                        "histogram",
                        F32,
                        0,
                        (a, b) -> Histogram.of(a, 9, -1e4, 3e4).toDoubles()),
                new Job("PSNR", U8, 0, (a, b) -> new double[] {Psnr.of(a, b).decibels()}),
                new Job("SSIM", U8, 1e-11, (a, b) -> new double[] {Ssim.of(a, b).mean()}),
                new Job("objects", U8, 0, MeasuredBuiltInCases::objects),
                filter(OtsuThresholdFilter.of(), U8),
                filter(AutoContrastFilter.of(), U8),
                filter(EqualizeFilter.of(), U8),
                filter(ClaheFilter.of(2, 4, 3), U8),
                filter(MeanThresholdFilter.of(Mask.square(11), 2), U8),
                filter(ThresholdFilter.binary(150, 9).then(RemoveSmallObjectsFilter.of(4)), U8),
                filter(HarrisFilter.of(), U8));
        onAllCores(jobs, (own, job) -> {
            try (Device reference = Device.reference()) {
                double[] expected = run(job, reference);
                double[] actual = run(job, own);
                assertThat(actual).hasLength(expected.length);
                for (int i = 0; i < expected.length; i++) {
                    assertThat(actual[i])
                            .isWithin(job.tolerance() * Math.abs(expected[i]))
                            .of(expected[i]);
                }
            }
        });
    }

    private static double[] run(Job job, Device on) {
        Image noise = upload(SampleGrid.noise(64 * 32, job.type()), job.type(), C1, 64, on);
        return job.numbers().apply(noise.roi(3, 2, WIDTH, HEIGHT), noise.roi(16, 5, WIDTH, HEIGHT));
    }
}
