package filtersmith.cli.internal.steps;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.Conductance;
import filtersmith.filters.DifferenceOfGaussiansFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.GuidedFilter;
import filtersmith.filters.JointGuidedFilter;
import filtersmith.filters.Pyramid;
import filtersmith.filters.PyramidDownFilter;
import filtersmith.filters.PyramidUpFilter;
import filtersmith.filters.RichardsonLucyFilter;
import filtersmith.filters.StructureTensorFilter;
import filtersmith.spi.Named;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The steps that are built-in graphs: band-passes, smoothing that keeps edges, deconvolution and pyramids. */
final class RecipeSteps {
    private RecipeSteps() {}

    static List<StepKind> all() {
        List<Layout> any = List.of(Layout.values());
        StepSignature same = StepSignature.of(any, input -> input);
        StepSignature floating = StepSignature.of(
                any, input -> input.type().isInteger() ? new Variant(PixelType.F32, input.layout()) : input);
        return Stream.of(
                        StepKind.ofGraph(
                                "dog", "The difference of Gaussians with two sigmas, as 32f or 64f.", floating),
                        StepKind.ofGraph("guided", "Smooths, but keeps edges whose variance is above epsilon.", same),
                        StepKind.ofGraph(
                                "jointguided",
                                "Smooths the first input, and gives it the edges of the second.",
                                new StepSignature(List.of("in", "guide"), same.coverage(), same.result())),
                        StepKind.ofGraph(
                                "diffusion",
                                "Perona and Malik's smoothing, which hardly crosses differences above the edge.",
                                same),
                        StepKind.ofGraph(
                                "deconvolve",
                                "Undoes a Gaussian or a convolution, by Richardson and Lucy's method.",
                                same),
                        StepKind.ofGraph(
                                "structuretensor",
                                "How strongly and in which direction the picture changes, as 32f or 64f.",
                                floating),
                        new StepKind(
                                "pyramiddown",
                                "A level of the Gaussian pyramid. Each has half the sides.",
                                PyramidDownFilter.class),
                        new StepKind("pyramidup", "Doubles the sides, with the pyramid's blur.", PyramidUpFilter.class),
                        StepKind.ofGraph(
                                "pyramiddetail",
                                "The Laplacian pyramid's level: what pyramiddown loses, as 32f or 64f.",
                                floating))
                .map(kind -> kind.madeBy(RecipeSteps.class))
                .toList();
    }

    public static ImageFilter dog(@Named("low") double low, @Named("high") Optional<Double> high) {
        return DifferenceOfGaussiansFilter.of(low, high.orElse(1.6 * low));
    }

    public static ImageFilter guided(@Named("radius") int radius, @Named("epsilon") double epsilon) {
        return GuidedFilter.of(radius, epsilon);
    }

    public static ImageFilter jointGuided(@Named("radius") int radius, @Named("epsilon") double epsilon) {
        return JointGuidedFilter.of(radius, epsilon);
    }

    public static ImageFilter diffusion(
            @Named("edge") double edge,
            @Named("rounds") @Default("10") int rounds,
            @Named("rate") @Default("0.2") double rate,
            @Named("conductance") @Default("exponential") Conductance conductance) {
        return DiffusionFilter.of(rounds, edge, rate, conductance);
    }

    public static ImageFilter deconvolve(@Named("sigma") double sigma, @Named("rounds") @Default("10") int rounds) {
        return RichardsonLucyFilter.gaussian(sigma, rounds);
    }

    public static ImageFilter deconvolve(
            @Named("weights") float[] weights,
            @Named("size") Optional<Size> size,
            @Named("anchor") Optional<Size> anchor,
            @Named("rounds") @Default("10") int rounds) {
        return RichardsonLucyFilter.of(ConvolutionSteps.grid(weights.length, size, anchor), weights, rounds);
    }

    public static ImageFilter structureTensor(
            @Named("sigma") @Default("1") double sigma, @Named("part") StructureTensorFilter.Part part) {
        return StructureTensorFilter.of(sigma, part);
    }

    public static ImageFilter pyramidDown(@Named("levels") @Default("1") int levels) {
        if (levels < 1 || levels >= Pyramid.MOST_LEVELS) {
            throw Failure.usage(
                    "'levels' must be from 1 to " + (Pyramid.MOST_LEVELS - 1) + ", but it is " + levels + ".");
        }
        return levels == 1
                ? PyramidDownFilter.of()
                : Graph.of(
                        (Image in) -> Pyramid.gaussian(in, levels + 1).levels().get(levels));
    }

    public static ImageFilter pyramidUp(@Named("size") Optional<Size> size) {
        return size.map(PyramidUpFilter::to).orElseGet(PyramidUpFilter::of);
    }

    public static ImageFilter pyramidDetail() {
        return Graph.of((Image in) -> Pyramid.laplacian(in, 2).levels().get(0));
    }
}
