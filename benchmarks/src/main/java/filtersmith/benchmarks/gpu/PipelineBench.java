package filtersmith.benchmarks.gpu;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.Layout.C4;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;

import filtersmith.Chain;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.benchmarks.SharpenFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.ThresholdFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chains beside their own steps and NPP's, and many small images beside a loop. */
final class PipelineBench {
    private static final int SMALL_IMAGES = 1000;
    private static final int JIT_CALLS = 30_000;
    private static final Frame SMALL = new Frame(224, 224, Frame.Placement.ALIGNED);
    private static final Frame FRAME = Frame.UHD_4K;

    private final Bench bench;
    private final Device device;

    PipelineBench(Bench bench) {
        this.bench = bench;
        device = bench.arena().device();
    }

    void chains(Table table) {
        Chain inFloats = ConvertTo32fFilter.of(1, 0)
                .then(GaussianFilter.ofSize(5, 1.4))
                .then(ConvertTo32fFilter.of(NppChain.SCALE, NppChain.OFFSET))
                .then(ConvertTo8uFilter.of(1, 0));
        Image tiny = Image.allocate(U8, C1, 64, 64, device);
        IntStream.range(0, JIT_CALLS).forEach(i -> inFloats.run(tiny).close());
        for (Layout layout : List.of(C1, C3, C4)) {
            Variant variant = new Variant(U8, layout);
            add(
                    table,
                    "to 32f>gaussian 5x5>scale>to 8u",
                    inFloats,
                    variant,
                    new NppChain(bench, FRAME, layout).micros());
        }
        Mask square = Mask.square(3);
        ImageFilter toFloats = ConvertTo32fFilter.of(0.5, 9);
        ImageFilter threshold = ThresholdFilter.binary(100, 255);
        List<Map.Entry<String, Chain>> others = List.of(
                Map.entry("box 3x3>box 3x3", BoxFilter.of(square).then(BoxFilter.of(square))),
                Map.entry("erode 3x3>dilate 3x3", ErodeFilter.of(square).then(DilateFilter.of(square))),
                Map.entry("gaussian 5x5>user 3x3", GaussianFilter.ofSize(5, 1.4).then(SharpenFilter.of(0.5f))),
                Map.entry(
                        "gray>median 3x3>threshold",
                        GrayFilter.ofRgb().then(MedianFilter.of(square)).then(threshold)),
                Map.entry("threshold>box 3x3", threshold.then(BoxFilter.of(square))),
                Map.entry("scale>gaussian 7x7", ConvertTo8uFilter.of(0.5, 9).then(GaussianFilter.ofSize(7, 1.8))),
                Map.entry("box 31x31>threshold", BoxFilter.of(Mask.square(31)).then(threshold)),
                Map.entry("threshold>box 31x31", threshold.then(BoxFilter.of(Mask.square(31)))),
                Map.entry(
                        "to 32f>gaussian 15x15>to 8u",
                        toFloats.then(GaussianFilter.ofSize(15, 3)).then(ConvertTo8uFilter.of(1, 0))),
                Map.entry("to 32f>bilinear rotation", toFloats.then(PlainTurnFilter.of(0.9998f, 0.02f))));
        List<Variant> variants =
                List.of(new Variant(U8, C1), new Variant(U8, C3), new Variant(U16, C1), new Variant(F32, C1));
        others.parallelStream()
                .forEach(chain -> variants.parallelStream().forEach(variant -> compile(chain.getValue(), variant)));
        others.forEach(chain ->
                variants.forEach(variant -> add(table, chain.getKey(), chain.getValue(), variant, Double.NaN)));
    }

    private void compile(Chain chain, Variant variant) {
        Image source = bench.arena().sources(FRAME, variant, 1).get(0);
        chain.run(source).close();
        stepResults(chain, source).forEach(Image::close);
    }

    private static List<Image> stepResults(Chain chain, Image source) {
        List<Image> results = new ArrayList<>();
        for (ImageFilter step : chain.steps()) {
            results.add(step.run(results.isEmpty() ? source : results.get(results.size() - 1)));
        }
        return results;
    }

    private void add(Table table, String name, Chain chain, Variant variant, double npp) {
        Image source = bench.arena().sources(FRAME, variant, 1).get(0);
        List<Image> between = stepResults(chain, source);
        Image expected = between.get(between.size() - 1);
        Case c = new Case(name, variant, new Variant(expected.type(), expected.layout()), chain, List.of());
        try (Image fused = chain.run(source)) {
            PixelCheck.requireIdentical(name, expected, fused);
        }
        List<Image> sources = bench.sources(c, FRAME);
        List<Image> targets = bench.targets(c, FRAME);
        double steps = Stopwatch.micros(device, i -> {
            for (int step = 0; step < between.size(); step++) {
                Image from = step == 0 ? sources.get(i % sources.size()) : between.get(step - 1);
                Image to = step == between.size() - 1 ? targets.get(i % sources.size()) : between.get(step);
                chain.steps().get(step).run(List.of(from), to);
            }
        });
        long kernels = chain.plan(source).lines().count() - 1;
        table.add(name, variant, kernels, bench.ours(c, FRAME), steps, npp, bench.copy(c, FRAME));
        between.forEach(Image::close);
    }

    void smallImages(Table table) {
        for (Variant variant : Cases.COMMON) {
            Case c = Cases.small(variant).stream()
                    .filter(each -> each.name().equals("filter 3x3"))
                    .findFirst()
                    .orElseThrow();
            List<Image> sources = bench.arena().sources(SMALL, variant, SMALL_IMAGES).stream()
                    .map(image -> PixelCheck.copy(image, device))
                    .toList();
            List<Image> targets = IntStream.range(0, SMALL_IMAGES)
                    .mapToObj(i ->
                            Image.allocate(variant.type(), variant.layout(), SMALL.width(), SMALL.height(), device))
                    .toList();
            IntStream.range(0, JIT_CALLS / 10).forEach(i -> c.filter().runEach(sources, targets));
            try (Device cpu = Device.cpu()) {
                for (int i = 0; i < SMALL_IMAGES; i += 37) {
                    PixelCheck.requireSame(
                            c.name(), c.filter().run(PixelCheck.copy(sources.get(i), cpu)), targets.get(i));
                }
            }
            table.add(
                    c.name(),
                    variant,
                    Stopwatch.micros(device, i -> c.filter().runEach(sources, targets)),
                    SMALL_IMAGES * bench.ours(c, SMALL),
                    SMALL_IMAGES * bench.npp(c, SMALL));
            sources.forEach(Image::close);
            targets.forEach(Image::close);
        }
    }
}
