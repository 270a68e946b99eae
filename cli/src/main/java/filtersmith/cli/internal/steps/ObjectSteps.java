package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.CompositeFilter;
import filtersmith.Connectivity;
import filtersmith.DistanceFilter;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.HarrisFilter;
import filtersmith.filters.RemoveSmallObjectsFilter;
import filtersmith.io.SampleKind;
import filtersmith.spi.Named;
import java.util.List;
import java.util.stream.Stream;

/** The steps that find edges, corners and objects. */
final class ObjectSteps {
    enum Norm {
        L1,
        L2
    }

    enum Neighbours {
        FOUR(4),
        EIGHT(8);

        private final int count;

        Neighbours(int count) {
            this.count = count;
        }

        Connectivity connectivity() {
            return Connectivity.valueOf(name());
        }

        @Override
        public String toString() {
            return String.valueOf(count);
        }
    }

    /** A step whose results are no tones, and so have no white. */
    private record Numbering(ImageFilter filter, SampleKind kind) implements ByPixelType {
        @Override
        public ImageFilter filterFor(PixelType input) {
            return filter;
        }

        @Override
        public boolean setsRange() {
            return true;
        }
    }

    /** A filter that gets colour as gray. */
    record OnGray(ImageFilter filter) implements CompositeFilter {
        @Override
        @SuppressWarnings("serial") // the command serializes nothing
        public Graph<Image, Image> graph() {
            return Graph.of((Image in) -> filter.run(
                    in.layout() == Layout.C1 ? in : GrayFilter.ofRgb().run(in)));
        }

        @Override
        public OnGray withBorder(Border border) {
            return new OnGray(filter.withBorder(border));
        }
    }

    private ObjectSteps() {}

    static List<StepKind> all() {
        List<Layout> any = List.of(Layout.values());
        List<Layout> gray = List.of(Layout.C1);
        Variant mask = new Variant(PixelType.U8, Layout.C1);
        Variant floats = new Variant(PixelType.F32, Layout.C1);
        Variant doubles = new Variant(PixelType.F64, Layout.C1);
        return Stream.of(
                        StepKind.ofGraph(
                                "canny",
                                "Thin edges, as an 8u mask. Colour is first made gray.",
                                StepSignature.of(any, input -> mask)),
                        StepKind.ofGraph(
                                "harris",
                                "Harris's measure of corners, as 32f or 64f. Colour is first made gray.",
                                StepSignature.of(any, input -> input.type() == PixelType.F64 ? doubles : floats)),
                        StepKind.ofGraph(
                                "fillholes",
                                "An 8u mask of the objects, with what they enclose. The neighbours are the background's.",
                                StepSignature.of(gray, input -> mask)),
                        StepKind.ofGraph(
                                "removesmall",
                                "Sets objects of fewer pixels than an area to 0.",
                                StepSignature.of(gray, input -> input)),
                        StepKind.ofGraph(
                                "clearedge",
                                "Sets objects that touch the picture's edge to 0.",
                                StepSignature.of(gray, input -> input)),
                        StepKind.ofGraph(
                                "label",
                                "Numbers the objects, whose samples are not 0, from 1. The result is 32f.",
                                StepSignature.of(gray, input -> floats)),
                        StepKind.ofGraph(
                                "distance",
                                "The distance in pixels to the nearest 0, as 32f.",
                                StepSignature.of(gray, input -> floats)))
                .map(kind -> kind.madeBy(ObjectSteps.class))
                .toList();
    }

    public static ImageFilter canny(
            @Named("low") double low, @Named("high") double high, @Named("norm") @Default("l1") Norm norm) {
        return new OnGray(norm == Norm.L1 ? CannyFilter.of(low, high) : CannyFilter.euclidean(low, high));
    }

    public static ImageFilter harris(
            @Named("block") @Default("3") int block,
            @Named("size") @Default("3") int size,
            @Named("k") @Default("0.04") double k) {
        return new OnGray(HarrisFilter.of(block, size, k));
    }

    public static ImageFilter fillHoles(@Named("connectivity") @Default("4") Neighbours neighbours) {
        return FillHolesFilter.of(neighbours.connectivity());
    }

    public static ImageFilter removeSmall(
            @Named("area") int area, @Named("connectivity") @Default("8") Neighbours neighbours) {
        return RemoveSmallObjectsFilter.of(area, neighbours.connectivity());
    }

    public static ImageFilter clearEdge(@Named("connectivity") @Default("8") Neighbours neighbours) {
        return ClearEdgeFilter.of(neighbours.connectivity());
    }

    public static ByPixelType label(@Named("connectivity") @Default("8") Neighbours neighbours) {
        return new Numbering(LabelFilter.of(neighbours.connectivity()), SampleKind.LABELS);
    }

    public static ByPixelType distance() {
        return new Numbering(DistanceFilter.of(), SampleKind.DISTANCES);
    }
}
