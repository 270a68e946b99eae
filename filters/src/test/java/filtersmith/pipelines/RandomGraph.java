package filtersmith.pipelines;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.PrimitiveFilter;
import filtersmith.filters.AddFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MaximumFilter;
import filtersmith.filters.SubtractFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/** A seeded method with branches and two inputs, as a graph and as plain steps. */
final class RandomGraph {
    record Pair(Image first, Image second) {}

    record Outcome(Pair images, List<ProfileFilter.Result<Image>> measurements) {}

    private final long seed;
    private final boolean measures;

    private final PixelType type;
    private final Layout layout;
    /** One for the whole graph, or null if each step has its own. */
    private final Border border;

    private final boolean resizes;
    private final int firstMargin;
    private final int secondMargin;
    /**
     * Whether all its images lie in one parent. Else it leaves out steps that ask for their position, which the plain
     * steps would count from the corner of a smaller image.
     */
    private final boolean oneParent;

    /** The plain steps' results whose alpha some step wrote. */
    private final Set<Image> movedAlpha = Collections.newSetFromMap(new IdentityHashMap<>());

    RandomGraph(long seed) {
        this(seed, false);
    }

    /** Draws one that also has measurements, steps that use them, and primitives. */
    static RandomGraph measuring(long seed) {
        return new RandomGraph(seed, true);
    }

    private RandomGraph(long seed, boolean measures) {
        this.measures = measures;
        this.seed = seed;
        SplittableRandom random = new SplittableRandom(~seed);
        PixelType usual = seed % 4 == 1 ? PixelType.F32 : PixelType.U8;
        type = random.nextBoolean() ? usual : List.of(PixelType.values()).get(random.nextInt(5));
        layout = seed % 4 == 1 ? Layout.C1 : List.of(Layout.values()).get(random.nextInt(4));
        border = random.nextBoolean() ? null : Scene.BORDERS.get(random.nextInt(5));
        firstMargin = List.of(0, 1, 3, 20).get(random.nextInt(4));
        resizes = seed % 3 == 2;
        oneParent = random.nextInt(3) > 0 && (!(resizes || measures) || firstMargin == 0);
        secondMargin = oneParent ? firstMargin : random.nextInt(6);
    }

    /** Returns whether it has siblings and repeated steps, as real jobs do. */
    boolean isBranchy() {
        return seed % 2 == 1;
    }

    /** Returns the same inputs on any device. */
    Pair inputs(int width, int height, Device device) {
        return new Pair(region(width, height, firstMargin, 1, device), region(width, height, secondMargin, 2, device));
    }

    private Image region(int width, int height, int margin, int n, Device device) {
        return RandomChain.noise(type, layout, width + 2 * margin, height + margin + margin / 2, n, device)
                .roi(margin, margin, width, height);
    }

    /** Its results are the last image that the method makes, and any one before. */
    Graph<Pair, Pair> graph() {
        Graph<Pair, Outcome> all = measuring();
        return Graph.of((Pair in) -> all.apply(in).images());
    }

    /** The same with all its measurements too. */
    Graph<Pair, Outcome> measuring() {
        Graph<Pair, Outcome> graph = Graph.of((Pair in) -> method(in, ImageFilter::run));
        return border == null ? graph : graph.withBorder(border);
    }

    /** The same with the first result alone, through a nested graph. */
    Graph<Pair, Image> filter() {
        Graph<Pair, Pair> both = graph();
        return Graph.of((Pair in) -> both.apply(in).first());
    }

    /** Calls the method itself. Each step computes all the pixels that its inputs' parents share. */
    Pair plainly(Pair in) {
        return measuredPlainly(in).images();
    }

    Outcome measuredPlainly(Pair in) {
        return method(in, (step, inputs) -> {
            Image result = plainly(border == null ? step : step.withBorder(border), inputs, in);
            if (result.layout() == Layout.AC4 && (RandomSteps.statesSize(step) || movedAlpha.contains(inputs.get(0)))) {
                movedAlpha.add(result);
            }
            return result;
        });
    }

    /** Gives a destination what the graph would, for a result of {@link #plainly}. */
    Image stored(Image result, Image destination) {
        if (movedAlpha.contains(result)) {
            result.copyTo(destination);
        } else {
            // A window of one cell changes no colour, and keeps the destination's alpha.
            ErodeFilter.of(Mask.square(1)).run(List.of(result), destination);
        }
        return destination;
    }

    private static Image plainly(ImageFilter filter, List<Image> inputs, Pair in) {
        Image first = inputs.get(0);
        if (filter instanceof ShearFilter) {
            return filter.run(first == in.first() || first == in.second() ? first : Pixels.copyOf(first));
        }
        if (RandomSteps.statesSize(filter)) {
            return filter.run(Pixels.copyOf(first));
        }
        if (filter instanceof MixFilter || filter instanceof PrimitiveFilter) {
            return filter.run(inputs);
        }
        Area shared = inputs.stream()
                .map(image -> Backstage.view(image).extent())
                .reduce(Area::within)
                .orElseThrow();
        return filter.run(inputs.stream()
                        .map(image -> Backstage.around(image, shared.x(), shared.y(), shared.width(), shared.height()))
                        .toList())
                .roi(-shared.x(), -shared.y(), first.width(), first.height());
    }

    private Outcome method(Pair in, BiFunction<ImageFilter, List<Image>, Image> run) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Image> images = new ArrayList<>(List.of(in.first(), in.second()));
        List<ProfileFilter.Result<Image>> measurements = new ArrayList<>();
        for (int steps = random.nextInt(2, isBranchy() ? 6 : 9); steps > 0; steps--) {
            Image one = images.get(Math.max(random.nextInt(images.size()), images.size() - 1 - random.nextInt(3)));
            if (measures && random.nextBoolean()) {
                Border own = Scene.BORDERS.get(random.nextInt(5));
                int bins = random.nextInt(1, 12);
                ProfileFilter.Result<Image> profile = ProfileFilter.of(bins)
                        .withBorder(border == null ? own : border)
                        .run(one);
                measurements.add(profile);
                if (isBranchy() && random.nextBoolean()) {
                    // A sibling, or the same measurement again.
                    measurements.add(ProfileFilter.of(random.nextBoolean() ? bins : 3)
                            .withBorder(border == null ? own : border)
                            .run(one));
                }
                images.add(run.apply(MixFilter.of(), List.of(one, tableOf(profile, random))));
                continue;
            }
            if (measures && one.layout() == Layout.C1 && random.nextInt(3) == 0) {
                images.add(run.apply(HysteresisFilter.of(90, 220), List.of(one)));
                continue;
            }
            if (resizes && random.nextInt(4) == 0) {
                ImageFilter step = new RandomSteps(random, one.type(), one.layout()).sized();
                images.add(run.apply(step, List.of(one)));
                continue;
            }
            if (isBranchy() && random.nextInt(3) > 0) {
                images.addAll(new RandomBranches(random, run).from(one));
                continue;
            }
            if (random.nextInt(3) > 0) {
                ImageFilter step = new RandomSteps(random, one.type(), one.layout()).next();
                boolean unfit =
                        oneParent ? step instanceof ShearFilter && firstMargin > 0 : step instanceof StripesFilter;
                images.add(run.apply(unfit ? EmbossFilter.of() : step, List.of(one)));
                continue;
            }
            List<Image> partners = images.stream()
                    .filter(other -> other.type() == one.type()
                            && other.width() == one.width()
                            && other.height() == one.height())
                    .toList();
            Image other = partners.get(random.nextInt(partners.size()));
            if (other.layout() == one.layout() && random.nextBoolean()) {
                ImageFilter join = List.of(AddFilter.of(), SubtractFilter.of(), MaximumFilter.of())
                        .get(random.nextInt(3));
                images.add(run.apply(join, List.of(one, other)));
            } else {
                Image gray = run.apply(GrayFilter.ofRgb(), List.of(other));
                images.add(run.apply(
                        OverlayFilter.of().withBorder(Scene.BORDERS.get(random.nextInt(5))), List.of(one, gray)));
            }
        }
        return new Outcome(
                new Pair(images.get(images.size() - 1), images.get(random.nextInt(images.size()))), measurements);
    }

    private static Image tableOf(ProfileFilter.Result<Image> profile, SplittableRandom random) {
        return switch (random.nextInt(5)) {
            case 0 -> profile.slope().toImage();
            case 1 -> profile.peak().xToImage();
            case 2 -> profile.leftmost().yToImage();
            case 3 -> profile.stripes().toImage();
            default -> profile.histogram().toImage();
        };
    }

    @Override
    public String toString() {
        return (measures ? "measuring graph " : "graph ") + seed + ", " + type.label() + layout + ", margins "
                + firstMargin + " and " + secondMargin + ", border " + border;
    }
}
