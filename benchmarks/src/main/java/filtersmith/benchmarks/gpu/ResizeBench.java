package filtersmith.benchmarks.gpu;

import static filtersmith.ResizeMethod.AREA;
import static filtersmith.ResizeMethod.CUBIC;
import static filtersmith.ResizeMethod.LANCZOS;
import static filtersmith.ResizeMethod.LINEAR;
import static filtersmith.ResizeMethod.NEAREST;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Resampling;
import filtersmith.ResizeMethod;
import filtersmith.filters.ResizeFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;

/** Times resizes beside NPP's of the same method, which antialiases only by area. */
final class ResizeBench {
    static final String HEADER = "filter,variant,ours_us,npp_us";

    private static final Variant COLOUR = new Variant(PixelType.U8, Layout.C3);
    private static final int WARM_UP_CALLS = 6000;

    record Resizing(Frame from, int width, int height, ResizeMethod method, boolean antialiased, Variant variant) {
        ResizeFilter filter() {
            return ResizeFilter.of(
                    Resampling.to(width, height).withMethod(method).withAntialiasing(antialiased));
        }

        Frame to() {
            return new Frame(width, height, Frame.Placement.ALIGNED);
        }

        String name() {
            return method.name().toLowerCase(Locale.ROOT) + (antialiased ? "" : " not antialiased") + " " + from.width()
                    + "x" + from.height() + " to " + width + "x" + height
                    + (from.placement() == Frame.Placement.ODD_REGION ? " from an odd region" : "");
        }
    }

    private final Arena arena;
    private final NativeNpp npp;

    ResizeBench(Arena arena) {
        this.arena = arena;
        npp = new NativeNpp(arena.stream());
    }

    static List<Resizing> cases() {
        Frame uhd = Frame.UHD_4K;
        List<Resizing> cases = new ArrayList<>(List.of(
                new Resizing(uhd, 1920, 1080, LINEAR, false, COLOUR),
                new Resizing(uhd, 1920, 1080, CUBIC, true, COLOUR),
                new Resizing(uhd, 1920, 1080, LANCZOS, true, COLOUR),
                new Resizing(uhd, 640, 360, AREA, true, COLOUR),
                new Resizing(uhd, 640, 360, LINEAR, true, COLOUR),
                new Resizing(uhd, 1920, 1080, NEAREST, true, COLOUR),
                new Resizing(uhd, 1920, 1080, LINEAR, true, COLOUR),
                new Resizing(uhd, 1366, 768, CUBIC, true, COLOUR),
                new Resizing(uhd, 224, 224, LINEAR, true, COLOUR),
                new Resizing(uhd, 128, 72, LANCZOS, true, COLOUR),
                new Resizing(Frame.FULL_HD, 3840, 2160, LINEAR, true, COLOUR),
                new Resizing(Frame.FULL_HD, 3840, 2160, CUBIC, true, COLOUR),
                new Resizing(new Frame(3840, 2160, Frame.Placement.ODD_REGION), 1920, 1080, CUBIC, true, COLOUR)));
        for (Variant variant : List.of(
                new Variant(PixelType.U8, Layout.C1),
                new Variant(PixelType.U8, Layout.C4),
                new Variant(PixelType.U16, Layout.C1),
                new Variant(PixelType.F32, Layout.C1),
                new Variant(PixelType.F32, Layout.C3))) {
            cases.add(new Resizing(uhd, 1920, 1080, LINEAR, false, variant));
            cases.add(new Resizing(uhd, 1920, 1080, CUBIC, true, variant));
            cases.add(new Resizing(uhd, 640, 360, AREA, true, variant));
        }
        return cases;
    }

    void make(Table table) {
        cases().parallelStream()
                .forEach(
                        c -> c.filter().run(sources(c).subList(0, 1), targets(c).get(0)));
        warmUp();
        for (Resizing c : cases()) {
            List<Image> sources = sources(c);
            List<Image> targets = targets(c);
            ResizeFilter filter = c.filter();
            check(c, sources.get(0), targets.get(0));
            double ours = Stopwatch.micros(
                    arena.device(),
                    i -> filter.run(List.of(sources.get(i % sources.size())), targets.get(i % sources.size())));
            table.add(c.name(), c.variant(), ours, npp(c, sources, targets));
        }
    }

    List<Image> sources(Resizing c) {
        return arena.sources(c.from(), c.variant(), Arena.sets(Frame.UHD_4K, c.variant()));
    }

    List<Image> targets(Resizing c) {
        return arena.targets(c.to(), c.variant(), Arena.sets(Frame.UHD_4K, c.variant()));
    }

    /** These kernels take little longer than the host's share of a call, which the JIT must have compiled. */
    private void warmUp() {
        Resizing small = new Resizing(new Frame(64, 64, Frame.Placement.ALIGNED), 32, 32, LINEAR, true, COLOUR);
        List<Image> source = sources(small).subList(0, 1);
        Image target = targets(small).get(0);
        ResizeFilter filter = small.filter();
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            filter.run(source, target);
        }
    }

    private static void check(Resizing c, Image source, Image target) {
        try (Device cpu = Device.cpu()) {
            c.filter().run(List.of(source), target);
            PixelCheck.requireWithin(c.name(), c.filter().run(PixelCheck.copy(source, cpu)), target, 0);
        }
    }

    private double npp(Resizing c, List<Image> sources, List<Image> targets) {
        String function = "nppiResize_" + c.variant() + "R";
        if (!npp.select(function)) {
            return Double.NaN;
        }
        int mode = switch (c.method()) {
            case NEAREST -> 1;
            case LINEAR -> 2;
            case CUBIC -> 4;
            case AREA -> 8;
            case LANCZOS -> 16;
        };
        long from = new NppForm.Pair(c.from().width(), c.from().height()).packed();
        long to = new NppForm.Pair(c.width(), c.height()).packed();
        List<IntSupplier> calls = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Image in = sources.get(i);
            Image out = targets.get(i);
            calls.add(npp.call(in.address(), in.step(), from, 0, from, out.address(), out.step(), to, 0, to, mode));
        }
        return Stopwatch.nppMicros(arena.device(), function, calls, Double.POSITIVE_INFINITY);
    }
}
