package filtersmith.benchmarks.jobs;

import static filtersmith.Layout.C1;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;

import filtersmith.Border;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Size;
import filtersmith.filters.Conductance;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DerivativeTo32fFilter;
import filtersmith.filters.DifferenceOfGaussiansFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.GuidedFilter;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The five jobs that other libraries are timed on too. Their Python peers have the same numbers. */
public final class Jobs {
    public static final Size UHD = new Size(3840, 2160);
    public static final Size FULL_HD = new Size(1920, 1080);

    public static final double NARROW_SIGMA = 1;
    public static final double WIDE_SIGMA = 2;
    public static final int GUIDED_RADIUS = 8;
    public static final float GUIDED_EPSILON = 0.01f;
    public static final int DIFFUSION_ROUNDS = 10;
    public static final float DIFFUSION_EDGE = 0.1f;
    public static final float DIFFUSION_RATE = 0.2f;
    public static final int CANNY_LOW = 60;
    public static final int CANNY_HIGH = 180;

    private static final ImageFilter SOBEL_X = DerivativeTo32fFilter.of(Derivative.sobelX());
    private static final ImageFilter SOBEL_Y = DerivativeTo32fFilter.of(Derivative.sobelY());
    private static final ImageFilter PRODUCT = ProductFilter.of();
    private static final ImageFilter CORNERNESS = CornerResponseFilter.of();
    private static final ImageFilter WHOLE_SOBEL_X = DerivativeTo16sFilter.of(Derivative.sobelX());
    private static final ImageFilter WHOLE_SOBEL_Y = DerivativeTo16sFilter.of(Derivative.sobelY());
    private static final ImageFilter SQUARED_SLOPE = SquaredSlopeFilter.of();
    private static final ImageFilter RIDGES =
            RidgesFilter.of(CANNY_LOW * CANNY_LOW, CANNY_HIGH * CANNY_HIGH).withBorder(Border.constant(0));
    private static final ImageFilter FOLLOW = HysteresisFilter.of(0, 1);

    public static final WholeJob HARRIS = WholeJob.of("harris", F32, C1, Jobs::harris);
    public static final WholeJob DIFFERENCE_OF_GAUSSIANS = WholeJob.of(
            "difference of gaussians", F32, C1, DifferenceOfGaussiansFilter.of(NARROW_SIGMA, WIDE_SIGMA)::run);
    public static final WholeJob GUIDED =
            WholeJob.of("guided filter", F32, C1, GuidedFilter.of(GUIDED_RADIUS, GUIDED_EPSILON)::run);
    public static final WholeJob DIFFUSION = WholeJob.of(
            "diffusion",
            F32,
            C1,
            DiffusionFilter.of(DIFFUSION_ROUNDS, DIFFUSION_EDGE, DIFFUSION_RATE, Conductance.EXPONENTIAL)::run);
    public static final WholeJob CANNY = WholeJob.of("canny", U8, C1, Jobs::canny);

    public static final List<WholeJob> FIVE = List.of(HARRIS, DIFFERENCE_OF_GAUSSIANS, GUIDED, DIFFUSION, CANNY);

    private Jobs() {}

    /** Returns the five and then the others, if a regex is found in their text, such as "harris 32f_C1 3840x2160". */
    public static List<WholeJob> matching(String regex) {
        Predicate<String> isWanted = Pattern.compile(regex).asPredicate();
        return Stream.concat(FIVE.stream(), OtherJobs.all().stream())
                .filter(job -> isWanted.test(job.toString()))
                .toList();
    }

    static Image harris(Image in) {
        Image dx = SOBEL_X.run(in);
        Image dy = SOBEL_Y.run(in);
        return CORNERNESS.run(
                List.of(PRODUCT.run(List.of(dx, dx)), PRODUCT.run(List.of(dy, dy)), PRODUCT.run(List.of(dx, dy))));
    }

    /** It has the pixels of {@code CannyFilter.euclidean}, whose first four steps are one kernel already. */
    private static Image canny(Image in) {
        Image dx = WHOLE_SOBEL_X.run(in);
        Image dy = WHOLE_SOBEL_Y.run(in);
        return FOLLOW.run(RIDGES.run(List.of(SQUARED_SLOPE.run(List.of(dx, dy)), dx, dy)));
    }
}
