package filtersmith.benchmarks.gpu;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Extreme;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import filtersmith.Measured;
import filtersmith.Totals;
import filtersmith.filters.ClaheFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.Histogram;
import filtersmith.filters.MinMaxFilter;
import filtersmith.filters.Moments;
import filtersmith.filters.ObjectRow;
import filtersmith.filters.ObjectTable;
import filtersmith.filters.OtsuThresholdFilter;
import filtersmith.filters.Psnr;
import filtersmith.filters.Ssim;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table of measurements. It lacks a built-in, a user's own kernel or NPP's function where those are null.
 *
 * @param content what its first image shows. The second is noise, or the labels of the first, which is then noise
 */
record MeasureCase(
        String name,
        Variant variant,
        Content content,
        @Nullable Job<?> builtIn,
        @Nullable Job<?> own,
        @Nullable NppFunction npp) {
    /** More than there are disks. */
    private static final int FEW_LABELS = 8000;

    private static final int MANY_LABELS = 1280 * 720;

    enum Content {
        NOISE,
        ODD_REGION,
        FLAT,
        /** About 5,000 disks. */
        DISKS,
        /** Squares of 3x3 pixels. */
        SPECKS,
        ONE_OBJECT;

        boolean isLabels() {
            return this == DISKS || this == SPECKS || this == ONE_OBJECT;
        }
    }

    enum NppFunction {
        HISTOGRAM,
        MIN_MAX,
        MEAN_AND_DEVIATION,
        PSNR
    }

    /** A call on one or two images, and the numbers by which its result is checked. */
    record Job<R extends AutoCloseable>(BiFunction<Image, Image, R> call, Function<R, double[]> numbers) {
        /** Leaves the result on the device, as NPP does. */
        void run(Image first, Image second) {
            try {
                call.apply(first, second).close();
            } catch (Exception e) {
                throw new IllegalStateException("A measurement failed.", e);
            }
        }

        double[] read(Image first, Image second) {
            return numbers.apply(call.apply(first, second));
        }
    }

    List<Job<?>> jobs() {
        List<Job<?>> jobs = new ArrayList<>();
        Optional.ofNullable(builtIn).ifPresent(jobs::add);
        Optional.ofNullable(own).ifPresent(jobs::add);
        return jobs;
    }

    static List<MeasureCase> all() {
        Variant gray = new Variant(U8, C1);
        Variant colour = new Variant(U8, C3);
        Variant deep = new Variant(U16, C1);
        Variant real = new Variant(F32, C1);
        List<MeasureCase> cases = new ArrayList<>();

        Job<?> histogram = new Job<>((in, unused) -> new Closing<>(Histogram.of(in)), r -> all(r.measured));
        OwnHistogramFilter counting = OwnHistogramFilter.of();
        Job<?> ownHistogram = new Job<>((in, unused) -> counting.run(in), r -> all(r.counts()));
        cases.add(new MeasureCase("histogram", gray, Content.NOISE, histogram, ownHistogram, NppFunction.HISTOGRAM));
        cases.add(new MeasureCase(
                "histogram of a flat image", gray, Content.FLAT, histogram, ownHistogram, NppFunction.HISTOGRAM));
        cases.add(new MeasureCase(
                "histogram of an odd region",
                gray,
                Content.ODD_REGION,
                histogram,
                ownHistogram,
                NppFunction.HISTOGRAM));
        cases.add(new MeasureCase("histogram", colour, Content.NOISE, histogram, ownHistogram, null));
        cases.add(new MeasureCase("histogram of 65536 bins", deep, Content.NOISE, histogram, null, null));

        MinMaxFilter minMax = MinMaxFilter.of();
        OwnExtremesFilter ownExtremes = OwnExtremesFilter.of();
        for (Variant variant : List.of(gray, colour, real, new Variant(F64, C1))) {
            cases.add(new MeasureCase(
                    "minimum and maximum",
                    variant,
                    Content.NOISE,
                    new Job<>((in, unused) -> minMax.run(in), r -> placed(r.min(), r.max())),
                    variant.type() == F64
                            ? null
                            : new Job<>((in, unused) -> ownExtremes.run(in), r -> placed(r.darkest(), r.brightest())),
                    NppFunction.MIN_MAX));
        }

        OwnMomentsFilter ownMoments = OwnMomentsFilter.of();
        for (Variant variant : List.of(real, gray)) {
            cases.add(new MeasureCase(
                    "mean and deviation",
                    variant,
                    Content.NOISE,
                    new Job<>((in, unused) -> Moments.of(in), r -> new double[] {r.mean(), r.deviation()}),
                    new Job<>((in, unused) -> ownMoments.run(in), MeasureCase::meanAndDeviation),
                    NppFunction.MEAN_AND_DEVIATION));
        }

        Job<?> psnr = new Job<>(Psnr::of, r -> new double[] {r.decibels()});
        Job<?> ssim = new Job<>(Ssim::of, r -> new double[] {r.mean()});
        Job<?> gaussian = new Job<>((a, b) -> Ssim.gaussian(a, b, 255), r -> new double[] {r.mean()});
        cases.add(new MeasureCase("PSNR", gray, Content.NOISE, psnr, null, NppFunction.PSNR));
        cases.add(new MeasureCase("SSIM 7x7", gray, Content.NOISE, ssim, null, null));
        cases.add(new MeasureCase("SSIM Gaussian 11x11", gray, Content.NOISE, gaussian, null, null));
        cases.add(ofFilter("Otsu's threshold", gray, OtsuThresholdFilter.of()));
        cases.add(ofFilter("equalisation", gray, EqualizeFilter.of()));
        cases.add(ofFilter("CLAHE", gray, ClaheFilter.of()));

        cases.add(ofLabels("table of 5000 objects", Content.DISKS, FEW_LABELS));
        cases.add(ofLabels("table of one large object", Content.ONE_OBJECT, FEW_LABELS));
        cases.add(ofLabels("table of 921600 objects", Content.SPECKS, MANY_LABELS));

        OwnSharpnessFilter sharpness = OwnSharpnessFilter.of();
        OwnBrightestSpotFilter spot = OwnBrightestSpotFilter.of(Mask.square(15));
        OwnMismatchFilter mismatch = OwnMismatchFilter.of(0.3f);
        cases.add(ofOwn("sharpness 3x3", gray, new Job<>((in, unused) -> sharpness.run(in), r ->
                new double[] {r.energy().asDouble()})));
        cases.add(ofOwn("brightest 15x15", gray, new Job<>((in, unused) -> spot.run(in), r -> placed(r.brightest()))));
        cases.add(ofOwn("mismatch through a sampler", real, new Job<>((a, b) -> mismatch.run(List.of(a, b)), r ->
                new double[] {r.sum().asDouble()})));
        return cases;
    }

    /** Lets a lone result be closed like a record of them. */
    private record Closing<M extends Measured<?>>(M measured) implements AutoCloseable {
        @Override
        public void close() {
            measured.close();
        }
    }

    private static MeasureCase ofOwn(String name, Variant variant, Job<?> job) {
        return new MeasureCase(name, variant, Content.NOISE, null, job, null);
    }

    private static MeasureCase ofFilter(String name, Variant variant, ImageFilter filter) {
        Job<Image> job = new Job<>((in, unused) -> filter.run(in), result -> {
            try (result) {
                return all(Histogram.of(result));
            }
        });
        return new MeasureCase(name, variant, Content.NOISE, job, null, null);
    }

    /** The user's kernel finds only areas and sums. */
    private static MeasureCase ofLabels(String name, Content content, int capacity) {
        OwnLabelSumsFilter sums = OwnLabelSumsFilter.of(capacity + 1);
        return new MeasureCase(
                name,
                new Variant(U8, C1),
                content,
                new Job<>(
                        (in, labels) -> ObjectTable.of(labels, in, capacity),
                        table -> table.rows().stream()
                                .mapToDouble(ObjectRow::mean)
                                .toArray()),
                new Job<>(
                        (in, labels) -> sums.run(List.of(in, labels)),
                        r -> IntStream.rangeClosed(1, capacity)
                                .filter(label -> r.areas().asLong(label) > 0)
                                .mapToDouble(label ->
                                        r.sums().asDouble(label) / r.areas().asDouble(label))
                                .toArray()),
                null);
    }

    private static double[] all(Totals<?> totals) {
        return IntStream.range(0, totals.channels())
                .mapToObj(channel -> totals.channel(channel).toDoubles())
                .flatMapToDouble(DoubleStream::of)
                .toArray();
    }

    private static double[] placed(Extreme<?>... extremes) {
        return Stream.of(extremes)
                .map(Extreme::allChannels)
                .flatMapToDouble(each -> DoubleStream.of(
                        each.asDouble(),
                        each.place().orElseThrow().x(),
                        each.place().orElseThrow().y()))
                .toArray();
    }

    private static double[] meanAndDeviation(OwnMomentsFilter.Result<Image> sums) {
        double mean = sums.sum().asDouble() / sums.count().asDouble();
        return new double[] {
            mean, Math.sqrt(sums.squares().asDouble() / sums.count().asDouble() - mean * mean)
        };
    }
}
