package filtersmith.pipelines;

import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.F64;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Filter;
import filtersmith.FloatWindow;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Kernel;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.Radius;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.ExtractChannelFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.MergeChannelsFilter;
import filtersmith.filters.MultiplyFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.cuda.schedule.PixelSchedule;
import filtersmith.internal.cuda.schedule.RunSchedule;
import filtersmith.internal.cuda.schedule.Schedule;
import filtersmith.internal.cuda.schedule.TileSchedule;
import filtersmith.internal.cuda.schedule.WalkSchedule;
import java.util.List;
import java.util.function.UnaryOperator;

/** A graph that a GPU does in one kernel, with its intermediates in registers, and the schedule that it is there for. */
record RegisterGraph(
        String name, PixelType type, Layout layout, Class<? extends Schedule> schedule, UnaryOperator<Image> method) {
    private static final ImageFilter ERODE = ErodeFilter.of(Mask.square(3));
    private static final ImageFilter DILATE = DilateFilter.of(Mask.square(3));
    private static final ImageFilter EMBOSS = EmbossFilter.of();
    private static final ImageFilter STRIPES = StripesFilter.of();
    private static final ImageFilter LOPSIDED =
            DilateFilter.of(Mask.rectangle(3, 2).withAnchor(2, 0));

    static final List<RegisterGraph> ALL = List.of(
            new RegisterGraph("siblings", S16, C3, TileSchedule.class, in -> minus(DILATE.run(in), LOPSIDED.run(in))),
            new RegisterGraph("top hat", U16, C1, TileSchedule.class, in -> minus(in, DILATE.run(ERODE.run(in)))),
            new RegisterGraph("split and merge", U8, C3, TileSchedule.class, RegisterGraph::splitAndMerge),
            new RegisterGraph("changing alpha", U8, AC4, TileSchedule.class, in -> {
                Image wide = ConvertTo16uFilter.of(3, 1).run(in);
                return of(MaximumFilter.of(), wide, STRIPES.run(wide));
            }),
            new RegisterGraph("rounds", F32, C1, WalkSchedule.class, in -> rounds(in, 6, EMBOSS)),
            new RegisterGraph("flat rounds", F32, C3, WalkSchedule.class, in -> rounds(in, 4, EMBOSS)),
            new RegisterGraph("late readers", F64, C1, WalkSchedule.class, in -> {
                Image first = STRIPES.run(LOPSIDED.run(in));
                return minus(EMBOSS.run(EMBOSS.run(first)), first);
            }),
            new RegisterGraph("rounds with alpha", U16, AC4, WalkSchedule.class, in -> rounds(in, 4, ERODE)),
            new RegisterGraph("lead-in read again", U8, C3, RunSchedule.class, in -> {
                Image floats = ConvertTo32fFilter.of(1, 0).run(in);
                Image detail = minus(floats, ErodeFilter.of(Mask.disk(5)).run(floats));
                return of(AddFilter.of(), of(MultiplyFilter.of(), detail, detail), floats);
            }),
            new RegisterGraph(
                    "large gradient",
                    U16,
                    C1,
                    RunSchedule.class,
                    in -> minus(DilateFilter.of(Mask.disk(6)).run(in), in)),
            new RegisterGraph(
                    "sampled",
                    F32,
                    C1,
                    PixelSchedule.class,
                    in -> minus(ShearFilter.of().run(in), in)));

    private static Image of(ImageFilter filter, Image... inputs) {
        return filter.run(List.of(inputs));
    }

    static Image minus(Image first, Image second) {
        return of(SubtractFilter.of(), first, second);
    }

    static Image rounds(Image in, int count, ImageFilter round) {
        return count == 0 ? in : rounds(round.run(in), count - 1, round);
    }

    private static Image splitAndMerge(Image in) {
        return of(
                MergeChannelsFilter.of(),
                ERODE.run(ExtractChannelFilter.of(2).run(in)),
                STRIPES.run(ExtractChannelFilter.of(0).run(in)),
                LOPSIDED.run(ExtractChannelFilter.of(1).run(in)));
    }

    Graph<Image, Image> graph() {
        return Graph.of((Image in) -> method.apply(in));
    }

    /** Returns a graph whose results have several types, and of which some are read by later windows. */
    static Graph<Image, List<Image>> severalResults(int rounds) {
        return Graph.of((Image in) -> {
            Image first = EMBOSS.run(in);
            Image last = rounds(first, rounds, EMBOSS);
            return List.of(first, ConvertTo16uFilter.of(2, 900).run(last), minus(last, in));
        });
    }

    @Filter(types = F32)
    static final class OnlyPositive {
        @Kernel
        static float apply(@Radius(0) FloatWindow in) {
            return in.at(0, 0, in.at(0, 0) > 0 ? 0 : 7);
        }
    }

    /** Returns rounds with a step that faults on a zero. */
    static Graph<Image, Image> faultingRounds() {
        return Graph.of((Image in) -> rounds(OnlyPositiveFilter.of().run(rounds(in, 3, ERODE)), 3, DILATE));
    }

    @Override
    public String toString() {
        return name;
    }
}
