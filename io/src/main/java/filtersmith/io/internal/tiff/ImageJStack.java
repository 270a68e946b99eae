package filtersmith.io.internal.tiff;

import filtersmith.Affine;
import filtersmith.PixelType;
import filtersmith.io.Animation;
import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.Movement;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.StackChannel;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ImageJ's description of a stack: lines of {@code key=value}, and its extras. */
final class ImageJStack implements StackDescription {
    /** Describes pages that have only {@link Axes}. */
    static final ImageJStack PLAIN = new ImageJStack(Map.of(), ImageJExtras.NONE, List.of(), Optional.empty());

    private static final Map<Character, String> LENGTH_KEYS = Map.of('C', "channels", 'Z', "slices", 'T', "frames");
    private static final String USUAL_ORDER = "CZT";

    /** The keys that are written afresh, and SCIFIO's, which would contradict them. */
    private static final Pattern SHAPE_KEYS = Pattern.compile("ImageJ|images|channels|slices|frames|order|hyperstack"
            + "|[yzt]?unit|spacing|finterval|delays|plays|SCIFIO|axes|lengths|scales|units|bitsPerPixel");

    private static final Pattern CALIBRATION_KEYS = Pattern.compile("cf|c[0-9]|vunit|zeroclip");
    private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");
    private static final int TABLE_BYTES = 768;

    private final Map<String, String> lines;
    private final ImageJExtras extras;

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
        return (long) number(lines(description), "images").orElse(1);
    }

    static ImageJStack of(TagDirectory first, int pages, ByteOrder order, Findings findings) {
        Map<String, String> lines = lines(first.text(Tags.DESCRIPTION));
        String unit = text(lines, "unit", "");
        List<Axis> axes = new ArrayList<>();
        axes.add(new Axis('X', 0, pixelSize(first, Tags.X_RESOLUTION, unit), unit));
        axes.add(new Axis('Y', 0, pixelSize(first, Tags.Y_RESOLUTION, unit), text(lines, "yunit", unit)));
        String names = lines.getOrDefault("order", "").toUpperCase(Locale.ROOT).replaceAll("[^CZT]", "") + USUAL_ORDER;
        List<Axis> stacked = names.chars()
                .distinct()
                .mapToObj(name -> stacked(lines, (char) name, (int)
                        number(lines, lengthKey((char) name)).orElse(1)))
                .filter(axis -> axis.length() > 1)
                .toList();
        axes.addAll(pages(stacked) == pages ? stacked : pages > 1 ? List.of(stacked(lines, 'Z', pages)) : List.of());
        return new ImageJStack(lines, ImageJExtras.of(first, order, findings), axes, FrameTiming.read(lines, pages));
    }

    private static Map<String, String> lines(String description) {
        Map<String, String> lines = new LinkedHashMap<>();
        description
                .lines()
                .map(line -> line.split("=", 2))
                .filter(line -> line.length == 2)
                .forEach(line -> lines.put(line[0].strip(), line[1].strip()));
        return lines;
    }

    private static String lengthKey(char axis) {
        return Objects.requireNonNull(LENGTH_KEYS.get(axis));
    }

    private static Axis stacked(Map<String, String> lines, char name, int length) {
        return switch (name) {
            case 'Z' -> new Axis(name, length, number(lines, "spacing"), text(lines, "zunit", text(lines, "unit", "")));
            case 'T' -> new Axis(name, length, number(lines, "finterval"), text(lines, "tunit", "sec"));
            default -> new Axis(name, length, OptionalDouble.empty(), "");
        };
    }

    private static OptionalDouble pixelSize(TagDirectory tags, int tag, String unit) {
        double size = 1 / tags.numbers(tag, 0)[0];
        return !unit.isEmpty() && size > 0 && Double.isFinite(size) ? OptionalDouble.of(size) : OptionalDouble.empty();
    }

    private static double pages(List<Axis> stacked) {
        return stacked.stream().mapToDouble(Axis::length).reduce(1, (a, b) -> a * b);
    }

    private static OptionalDouble number(Map<String, String> lines, String key) {
        return TagText.number(lines.getOrDefault(key, ""));
    }

    private static String text(Map<String, String> lines, String key, String absent) {
        return !lines.containsKey(key)
                ? absent
                : ESCAPE.matcher(lines.get(key))
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(c ->
                        c < ' ' || c > '~' || c == '\\' || c == '=' ? "\\u%04X".formatted(c) : Character.toString(c))
                .collect(Collectors.joining());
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
                && lines.keySet().stream().allMatch(SHAPE_KEYS.asMatchPredicate());
    }

    @Override
    public boolean givesOnlyAxesAndChannels() {
        return lines.keySet().stream()
                        .allMatch(SHAPE_KEYS.asMatchPredicate().or(Set.of("min", "max", "mode", "loop")::contains))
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
                .flatMap(key -> number(lines, key).stream().boxed())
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
        WrittenPage first = pages.get(0);
        if (!pages.stream().allMatch(page -> page.isLaidOutAs(first))) {
            return false;
        }
        List<Axis> stacked = first.axes().stream()
                .flatMap(present -> present.all().stream())
                .map(axis -> axis.name() == 'T' && axis.length() == 0
                        ? new Axis('T', pages.size(), axis.step(), axis.unit())
                        : axis)
                .filter(axis -> LENGTH_KEYS.containsKey(axis.name()) && axis.length() > 1)
                .toList();
        List<TiffOrigin> origins =
                pages.stream().flatMap(page -> page.originIn(this).stream()).toList();
        boolean whole = pages(stacked) == pages.size()
                && IntStream.range(0, origins.size())
                        .allMatch(i -> origins.get(i).place().number() == i);
        if (!whole && pages.size() > 1 && !stacked.isEmpty()) {
            lose.accept("the axes of the stack, since not all its pages are written in order");
        }
        Map<String, String> written = new LinkedHashMap<>();
        written.put("ImageJ", lines.getOrDefault("ImageJ", "1.11a"));
        if (pages.size() > 1) {
            written.put("images", String.valueOf(pages.size()));
        }
        putAxes(written, first, whole ? stacked : List.of());
        FrameTiming.of(pages).ifPresent(all -> all.putInto(written));
        pages.forEach(ImageJStack::putPixelSize);
        if (origins.size() == pages.size()) {
            lines.forEach((key, value) -> {
                if (!SHAPE_KEYS.matcher(key).matches()) {
                    written.put(key, value);
                }
            });
            ImageJExtras kept = whole ? extras : extrasOfSome(origins, written, first, lose);
            stillHolding(kept, written, pages, origins, lose).putInto(first.tags());
        } else if (!origins.isEmpty()) {
            lose.accept("ImageJ's labels and calibration, since the pages come from several files");
        }
        String description = written.entrySet().stream()
                .map(line -> line.getKey() + "=" + line.getValue() + "\n")
                .collect(Collectors.joining());
        first.tags().put(Tags.DESCRIPTION, TiffField.text(description));
        return true;
    }

    private void putAxes(Map<String, String> written, WrittenPage first, List<Axis> stacked) {
        stacked.forEach(axis -> written.put(lengthKey(axis.name()), String.valueOf(axis.length())));
        if (stacked.size() > 1 || (!stacked.isEmpty() && "true".equals(lines.get("hyperstack")))) {
            written.put("hyperstack", "true");
        }
        String order = stacked.stream().map(axis -> String.valueOf(axis.name())).collect(Collectors.joining());
        if (!order.matches("C?Z?T?")) {
            written.put("order", (order + USUAL_ORDER.replaceAll("[" + order + "]", "")).toLowerCase(Locale.ROOT));
        }
        String unit = first.axis('X').map(Axis::unit).orElse("");
        putUnit(written, "unit", unit, "");
        first.axis('Y').ifPresent(axis -> putUnit(written, "yunit", axis.unit(), unit));
        for (Axis axis : stacked) {
            boolean time = axis.name() == 'T';
            if (axis.name() != 'C') {
                axis.step().ifPresent(step -> written.put(time ? "finterval" : "spacing", String.valueOf(step)));
                putUnit(written, time ? "tunit" : "zunit", axis.unit(), time ? "sec" : unit);
            }
        }
    }

    private static void putUnit(Map<String, String> written, String key, String unit, String implied) {
        if (!unit.isEmpty() && !unit.equals(implied)) {
            written.put(key, escaped(unit));
        }
    }

    /** ImageJ reads the size of a pixel from the resolution. */
    private static void putPixelSize(WrittenPage page) {
        Map.of('X', Tags.X_RESOLUTION, 'Y', Tags.Y_RESOLUTION).forEach((name, tag) -> {
            double step = page.axis(name).map(axis -> axis.step().orElse(0)).orElse(0.0);
            if (step > 0 && Math.abs(step * page.tags().numbers(tag, 0)[0] - 1) > 1e-9) {
                page.tags().put(tag, TiffField.rational(1 / step)).putShort(Tags.RESOLUTION_UNIT, 1);
            }
        });
    }

    /** Keeps what belongs to some pages of the stack. A single page gets the range and table of its channel. */
    private ImageJExtras extrasOfSome(
            List<TiffOrigin> origins, Map<String, String> written, WrittenPage first, Consumer<String> lose) {
        written.keySet().removeAll(Set.of("mode", "loop", "fps", "zorigin"));
        int channel = channel(origins.get(0).place().number());
        if (channel > 0 || (channel == 0 && origins.size() > 1)) {
            written.keySet().removeAll(Set.of("min", "max"));
        }
        List<byte[]> ranges = extras.get(ImageJExtras.RANGES);
        List<byte[]> tables = extras.get(ImageJExtras.TABLES);
        if (origins.size() == 1 && channel >= 0) {
            if (!ranges.isEmpty() && ranges.get(0).length / (2 * Double.BYTES) > channel) {
                TiffField limits = TiffField.of(TiffField.DOUBLE, ranges.get(0));
                written.put("min", String.valueOf(limits.number(2 * channel)));
                written.put("max", String.valueOf(limits.number(2 * channel + 1)));
            }
            if (channel < tables.size() && tables.get(channel).length == TABLE_BYTES) {
                putTable(first, tables.get(channel));
            }
        }
        if (!extras.get(ImageJExtras.OVERLAY).isEmpty()) {
            lose.accept("ImageJ's overlay, which belongs to the whole stack");
        }
        List<byte[]> labels = extras.get(ImageJExtras.LABELS);
        List<byte[]> own = origins.stream()
                .map(origin -> origin.place().number())
                .map(number -> number < labels.size() ? labels.get(number) : new byte[0])
                .toList();
        return extras.without(ImageJExtras.RANGES, ImageJExtras.TABLES, ImageJExtras.OVERLAY)
                .with(ImageJExtras.LABELS, labels.isEmpty() ? labels : own);
    }

    private static void putTable(WrittenPage page, byte[] table) {
        if (page.form().hasTones()
                && page.form().bands().count() == 1
                && page.tags().integer(Tags.BITS, 0) >= Byte.SIZE) {
            long[] colours = IntStream.range(0, TABLE_BYTES)
                    .mapToLong(i -> Byte.toUnsignedInt(table[i]) * 257L)
                    .toArray();
            page.tags().put(Tags.COLOUR_MAP, TiffField.integers(TiffField.SHORT, colours));
            page.tags()
                    .putShort(
                            Tags.PHOTOMETRIC,
                            page.form().type() == PixelType.U8 ? Photometry.PALETTE : Photometry.BLACK_IS_ZERO);
        }
    }

    /** Returns the channel of a page, or -1 if the stack has none. */
    private int channel(int page) {
        int rest = page;
        for (Axis axis : axes.subList(2, axes.size())) {
            if (axis.name() == 'C') {
                return rest % axis.length();
            }
            rest /= axis.length();
        }
        return -1;
    }

    /** Takes out of the lines and the extras what the steps have outdated. */
    private static ImageJExtras stillHolding(
            ImageJExtras extras,
            Map<String, String> written,
            List<WrittenPage> pages,
            List<TiffOrigin> origins,
            Consumer<String> lose) {
        ImageJExtras kept = extras;
        if (!pages.stream().allMatch(page -> page.form().inFileUnits())) {
            boolean hadRange = written.keySet().removeAll(Set.of("min", "max"));
            if (hadRange || !kept.get(ImageJExtras.RANGES).isEmpty()) {
                lose.accept("ImageJ's display range, since the steps have changed the values");
            }
            kept = kept.without(ImageJExtras.RANGES);
            if (written.keySet().removeIf(CALIBRATION_KEYS.asMatchPredicate())) {
                lose.accept("ImageJ's calibration of values, which the steps have changed");
            }
        }
        if (!pages.stream().allMatch(page -> page.form().hasTones())) {
            kept = kept.without(ImageJExtras.TABLES);
        }
        Optional<Movement> movement = IntStream.range(0, pages.size())
                .mapToObj(i -> origins.get(i).movementTo(pages.get(i).form()))
                .flatMap(Optional::stream)
                .findFirst();
        if (movement.isPresent()) {
            moveOrigin(written, movement.get(), lose);
            if (!kept.get(ImageJExtras.OVERLAY).isEmpty()
                    || !kept.get(ImageJExtras.SELECTION).isEmpty()) {
                lose.accept("ImageJ's selection and overlay, since the picture has moved");
            }
            kept = kept.without(ImageJExtras.OVERLAY, ImageJExtras.SELECTION);
        }
        written.remove("8bitcolor");
        if (origins.get(0).anonymous()) {
            written.remove("info");
            kept = kept.without(ImageJExtras.INFO);
        }
        return kept;
    }

    /** The origin of ImageJ's coordinates is given in pixels. */
    private static void moveOrigin(Map<String, String> written, Movement movement, Consumer<String> lose) {
        double x = number(written, "xorigin").orElse(0);
        double y = number(written, "yorigin").orElse(0);
        if (!written.keySet().removeAll(Set.of("xorigin", "yorigin"))) {
            return;
        }
        if (movement.keepsDirections()) {
            Affine map = movement.toResult().orElseThrow();
            written.put("xorigin", String.valueOf(map.x(x, y)));
            written.put("yorigin", String.valueOf(map.y(x, y)));
        } else {
            lose.accept("the origin of ImageJ's coordinates, since the picture has moved");
        }
    }
}
