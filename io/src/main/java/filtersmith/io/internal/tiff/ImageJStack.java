package filtersmith.io.internal.tiff;

import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.StackChannel;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** ImageJ's description of a stack as it was read: its lines, which are never changed, and its extras. */
final class ImageJStack implements StackDescription {
    /** Describes pages that have only {@link Axes}. */
    static final ImageJStack PLAIN = new ImageJStack(Map.of(), ImageJExtras.NONE, List.of(), Optional.empty());

    final Map<String, String> lines;
    final ImageJExtras extras;

    /** X and Y have no length here. */
    private final List<Axis> axes;

    private final Optional<FrameTiming> timing;

    private ImageJStack(Map<String, String> lines, ImageJExtras extras, List<Axis> axes, Optional<FrameTiming> timing) {
        this.timing = timing;
        this.lines = lines;
        this.extras = extras;
        this.axes = axes;
    }

    static boolean matches(String description) {
        return description.startsWith("ImageJ=") || description.startsWith("SCIFIO=");
    }

    static long images(String description) {
        return (long)
                ImageJLines.number(ImageJLines.parse(description), "images").orElse(1);
    }

    static ImageJStack of(TagDirectory first, int pages, ByteOrder order, Findings findings) {
        Map<String, String> lines = ImageJLines.parse(first.text(Tags.DESCRIPTION));
        String unit = ImageJLines.text(lines, "unit", "");
        List<Axis> axes = new ArrayList<>();
        axes.add(new Axis('X', 0, pixelSize(first, Tags.X_RESOLUTION, unit), unit));
        axes.add(new Axis('Y', 0, pixelSize(first, Tags.Y_RESOLUTION, unit), ImageJLines.text(lines, "yunit", unit)));
        String names = lines.getOrDefault("order", "").toUpperCase(Locale.ROOT).replaceAll("[^CZT]", "")
                + ImageJLines.USUAL_ORDER;
        List<Axis> stacked = names.chars()
                .distinct()
                .mapToObj(name ->
                        stacked(lines, (char) name, (int) ImageJLines.number(lines, ImageJLines.lengthKey((char) name))
                                .orElse(1)))
                .filter(axis -> axis.length() > 1)
                .toList();
        axes.addAll(pages(stacked) == pages ? stacked : pages > 1 ? List.of(stacked(lines, 'Z', pages)) : List.of());
        return new ImageJStack(lines, ImageJExtras.of(first, order, findings), axes, FrameTiming.read(lines, pages));
    }

    private static Axis stacked(Map<String, String> lines, char name, int length) {
        return switch (name) {
            case 'Z' ->
                new Axis(
                        name,
                        length,
                        ImageJLines.number(lines, "spacing"),
                        ImageJLines.text(lines, "zunit", ImageJLines.text(lines, "unit", "")));
            case 'T' ->
                new Axis(name, length, ImageJLines.number(lines, "finterval"), ImageJLines.text(lines, "tunit", "sec"));
            default -> new Axis(name, length, OptionalDouble.empty(), "");
        };
    }

    private static OptionalDouble pixelSize(TagDirectory tags, int tag, String unit) {
        double size = 1 / tags.numbers(tag, 0)[0];
        return !unit.isEmpty() && size > 0 && Double.isFinite(size) ? OptionalDouble.of(size) : OptionalDouble.empty();
    }

    static double pages(List<Axis> stacked) {
        return stacked.stream().mapToDouble(Axis::length).reduce(1, (a, b) -> a * b);
    }

    @Override
    public String name() {
        return "ImageJ's description";
    }

    /** ImageJ marks a photograph that it has reduced to a palette. */
    @Override
    public boolean isMeasured() {
        return !"true".equals(lines.get("8bitcolor"));
    }

    @Override
    public boolean needsPlainPages() {
        return axes.size() > 2
                && Stream.of(ImageJExtras.LABELS, ImageJExtras.OVERLAY, ImageJExtras.SELECTION, ImageJExtras.PROPERTIES)
                        .anyMatch(kind -> !extras.get(kind).isEmpty());
    }

    @Override
    public Optional<Animation> animation(PagePlace page) {
        return timing.map(all -> all.of(page.number()));
    }

    @Override
    public boolean givesOnlyTiming() {
        return timing.isPresent()
                && axes.get(0).unit().isEmpty()
                && lines.keySet().stream().allMatch(ImageJLines.SHAPE_KEYS.asMatchPredicate());
    }

    @Override
    public boolean givesOnlyAxesAndChannels() {
        return lines.keySet().stream()
                        .allMatch(ImageJLines.SHAPE_KEYS
                                .asMatchPredicate()
                                .or(Set.of("min", "max", "mode", "loop")::contains))
                && ImageJChannels.areAll(extras, page -> Math.max(0, channel(page)));
    }

    @Override
    public List<StackChannel> channels(PagePlace any) {
        int count = axes.stream()
                .filter(axis -> axis.name() == 'C')
                .mapToInt(Axis::length)
                .findFirst()
                .orElse(1);
        List<Double> shown = Stream.of("min", "max")
                .flatMap(key -> ImageJLines.number(lines, key).stream().boxed())
                .toList();
        return ImageJChannels.read(
                extras, count, shown.size() == 2 ? shown : List.of(), page -> Math.max(0, channel(page)));
    }

    @Override
    public Optional<Axes> axes(PagePlace page, int width, int height) {
        if (givesOnlyTiming()) {
            return Optional.empty();
        }
        List<Axis> sized = new ArrayList<>(axes);
        sized.set(0, new Axis('X', width, axes.get(0).step(), axes.get(0).unit()));
        sized.set(1, new Axis('Y', height, axes.get(1).step(), axes.get(1).unit()));
        return axes.size() > 2 || !axes.get(0).unit().isEmpty() ? Optional.of(new Axes(sized)) : Optional.empty();
    }

    @Override
    public boolean describe(List<WrittenPage> pages, Consumer<String> lose) {
        return new ImageJWriter(this).describe(pages, lose);
    }

    /** Returns the channel of a page, or -1 if the stack has none. */
    int channel(int page) {
        int rest = page;
        for (Axis axis : axes.subList(2, axes.size())) {
            if (axis.name() == 'C') {
                return rest % axis.length();
            }
            rest /= axis.length();
        }
        return -1;
    }
}
