package filtersmith.io.internal.tiff;

import filtersmith.Affine;
import filtersmith.PixelType;
import filtersmith.io.Axes.Axis;
import filtersmith.io.Movement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes written pages for ImageJ, with what still holds of the description that they came with. */
final class ImageJWriter {
    private static final Pattern CALIBRATION_KEYS = Pattern.compile("cf|c[0-9]|vunit|zeroclip");
    private static final int TABLE_BYTES = 768;

    private final ImageJStack source;
    private final Map<String, String> lines;
    private final ImageJExtras extras;

    ImageJWriter(ImageJStack source) {
        this.source = source;
        this.lines = source.lines;
        this.extras = source.extras;
    }

    /** Returns whether the pages are alike enough for that. */
    boolean describe(List<WrittenPage> pages, Consumer<String> lose) {
        WrittenPage first = pages.get(0);
        if (!pages.stream().allMatch(page -> page.isLaidOutAs(first))) {
            return false;
        }
        List<Axis> stacked = first.axes().stream()
                .flatMap(present -> present.all().stream())
                .map(axis -> axis.name() == 'T' && axis.length() == 0
                        ? new Axis('T', pages.size(), axis.step(), axis.unit())
                        : axis)
                .filter(axis -> ImageJLines.LENGTH_KEYS.containsKey(axis.name()) && axis.length() > 1)
                .toList();
        List<TiffOrigin> origins =
                pages.stream().flatMap(page -> page.originIn(source).stream()).toList();
        boolean whole = ImageJStack.pages(stacked) == pages.size()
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
        pages.forEach(ImageJWriter::putPixelSize);
        if (origins.size() == pages.size()) {
            lines.forEach((key, value) -> {
                if (!ImageJLines.SHAPE_KEYS.matcher(key).matches()) {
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
        stacked.forEach(axis -> written.put(ImageJLines.lengthKey(axis.name()), String.valueOf(axis.length())));
        if (stacked.size() > 1 || (!stacked.isEmpty() && "true".equals(lines.get("hyperstack")))) {
            written.put("hyperstack", "true");
        }
        String order = stacked.stream().map(axis -> String.valueOf(axis.name())).collect(Collectors.joining());
        if (!order.matches("C?Z?T?")) {
            written.put(
                    "order",
                    (order + ImageJLines.USUAL_ORDER.replaceAll("[" + order + "]", "")).toLowerCase(Locale.ROOT));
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
            written.put(key, ImageJLines.escaped(unit));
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
        int channel = source.channel(origins.get(0).place().number());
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
        double x = ImageJLines.number(written, "xorigin").orElse(0);
        double y = ImageJLines.number(written, "yorigin").orElse(0);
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
