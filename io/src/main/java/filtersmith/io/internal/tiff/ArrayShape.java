package filtersmith.io.internal.tiff;

import filtersmith.io.Axes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The description in which tifffile gives the shape of a NumPy array, and any notes of its author, as JSON. */
record ArrayShape(String json, List<Long> leading) implements StackDescription {
    private static final Pattern SHAPE = Pattern.compile("^(?:\\{\"shape\": ?\\[|shape=\\()([0-9, ]{1,200})[])]");
    private static final Pattern TRUNCATED = Pattern.compile(", ?\"truncated\": ?true");
    private static final Pattern AXES = Pattern.compile("(\"axes\": ?\")([A-Z]*)\"");

    static boolean matches(String description) {
        return description.startsWith("shape=") || (description.startsWith("{") && description.contains("\"shape\":"));
    }

    /** Returns nothing unless the description is of all pages, and says more than they do themselves. */
    static Optional<StackDescription> of(TagDirectory first, int pages) {
        String description = first.text(Tags.DESCRIPTION);
        Matcher shape = SHAPE.matcher(description);
        List<Long> leading = leading(first);
        if (!shape.find() || product(leading) != pages) {
            return Optional.empty();
        }
        String rest =
                description.startsWith("{") ? description.substring(shape.end()).strip() : "}";
        rest = TRUNCATED.matcher(rest).replaceFirst("");
        return leading.size() > 1 || !rest.equals("}") ? Optional.of(new ArrayShape(rest, leading)) : Optional.empty();
    }

    /** Returns the pages of an array that has tags only for its first, and otherwise 1. */
    static int truncatedPages(TagDirectory first) {
        return TRUNCATED.matcher(first.text(Tags.DESCRIPTION)).find() ? (int) product(leading(first)) : 1;
    }

    /** Returns the lengths before those of a page. */
    private static List<Long> leading(TagDirectory first) {
        Matcher shape = SHAPE.matcher(first.text(Tags.DESCRIPTION));
        List<Long> lengths = !shape.find()
                ? List.of()
                : Pattern.compile("[0-9]{1,10}")
                        .matcher(shape.group(1))
                        .results()
                        .map(length -> Long.valueOf(length.group()))
                        .toList();
        boolean banded = first.integer(Tags.BANDS, 1) > 1
                || (lengths.size() > 2 && lengths.get(lengths.size() - 1) != first.integer(Tags.WIDTH, 0));
        return lengths.subList(0, Math.max(0, lengths.size() - (banded ? 3 : 2)));
    }

    private static double product(List<Long> lengths) {
        return lengths.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
    }

    @Override
    public String name() {
        return "tifffile's description of the array";
    }

    @Override
    public boolean isMeasured() {
        return false;
    }

    @Override
    public Optional<Axes> axes(PagePlace page, int width, int height) {
        Matcher said = AXES.matcher(json);
        String names = said.find() ? said.group(2).replaceFirst("(S?YX|YXS)$", "") : "";
        if (!names.matches("[CZT]+")
                || names.length() != leading.size()
                || names.chars().distinct().count() != leading.size()) {
            return Optional.empty();
        }
        List<Axes.Axis> all = new ArrayList<>(List.of(unscaled('X', width), unscaled('Y', height)));
        for (int i = names.length() - 1; i >= 0; i--) {
            if (leading.get(i) > 1) {
                all.add(unscaled(names.charAt(i), leading.get(i).intValue()));
            }
        }
        return Optional.of(new Axes(all));
    }

    private static Axes.Axis unscaled(char name, int length) {
        return new Axes.Axis(name, length, OptionalDouble.empty(), "");
    }

    @Override
    public boolean describe(List<WrittenPage> pages, Consumer<String> lose) {
        boolean whole = pages.size() == product(leading);
        if ((!whole && pages.size() > 1) || !pages.stream().allMatch(page -> page.isLaidOutAs(pages.get(0)))) {
            return false;
        }
        WrittenPage first = pages.get(0);
        PageForm form = first.form();
        List<Long> shape = new ArrayList<>(whole ? leading : List.of());
        int outer = shape.size();
        shape.addAll(List.of((long) form.height(), (long) form.width()));
        if (form.bands().count() > 1) {
            shape.add((long) form.bands().count());
        }
        Matcher axes = AXES.matcher(json);
        String names = axes.find() && axes.group(2).length() >= outer
                ? "\"axes\": \"" + axes.group(2).substring(0, outer) + (shape.size() > outer + 2 ? "YXS\"" : "YX\"")
                : "";
        String rest = names.isEmpty() ? json : axes.replaceFirst(names);
        if (first.origin().filter(TiffOrigin::anonymous).isPresent()) {
            rest = names.isEmpty() ? "}" : ", " + names + "}";
        }
        first.tags().put(Tags.DESCRIPTION, TiffField.text("{\"shape\": " + shape + rest));
        return true;
    }
}
