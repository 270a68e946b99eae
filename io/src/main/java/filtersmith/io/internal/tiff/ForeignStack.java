package filtersmith.io.internal.tiff;

import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.internal.StackChannel;
import filtersmith.io.internal.StackTags;
import filtersmith.io.internal.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.w3c.dom.Element;

/** Describes pages that came from a stack of another format: for ImageJ, or in OME-XML. */
final class ForeignStack {
    private static final String SCHEMA = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

    private final List<WrittenPage> pages;
    private final WrittenPage first;
    private final List<Axis> stacked;
    private final List<StackChannel> channels;
    private final Consumer<String> lose;

    private ForeignStack(
            List<WrittenPage> pages, List<Axis> stacked, List<StackChannel> channels, Consumer<String> lose) {
        this.pages = pages;
        this.first = pages.get(0);
        this.stacked = stacked;
        this.channels = channels;
        this.lose = lose;
    }

    /**
     * Returns whether it could.
     *
     * @param chain the file's directories, which it may put in ImageJ's order, with the pages
     * @param tags those of the pages that have any
     */
    static boolean describe(
            List<WrittenPage> pages,
            List<TagDirectory> chain,
            List<StackTags> tags,
            boolean asOme,
            Consumer<String> lose) {
        WrittenPage first = pages.get(0);
        List<Axis> stacked = StackTags.stacked(first.axes());
        boolean isWhole = tags.size() == pages.size()
                && pages.size() == stacked.stream().mapToDouble(Axis::length).reduce(1, (a, b) -> a * b)
                && IntStream.range(0, tags.size()).allMatch(i -> tags.get(i).page() == i);
        List<StackChannel> channels = isWhole
                ? tags.get(0).channels()
                : pages.size() == 1 ? tags.get(0).ownChannel(first.axes()) : List.of();
        int count = isWhole ? first.axis('C').map(Axis::length).orElse(1) : 1;
        boolean areAlike = pages.stream().allMatch(page -> page.isLaidOutAs(first));
        if (channels.size() != count
                || !areAlike
                || first.form().bands().count() > 1
                || (first.axes().isEmpty() && !asOme)) {
            channels = List.of();
        }
        if (channels.isEmpty() && !tags.get(0).channels().isEmpty()) {
            lose.accept("the names and colours of the channels");
        }
        if (!first.form().inFileUnits()
                && channels.stream().anyMatch(channel -> !channel.range().isEmpty())) {
            lose.accept("the display ranges, since the steps have changed the values");
            channels = channels.stream()
                    .map(channel -> new StackChannel(channel.name(), channel.colour(), List.of()))
                    .toList();
        }
        if (asOme && areAlike && (isWhole || pages.size() == 1)) {
            return new ForeignStack(pages, isWhole ? stacked : List.of(), channels, lose).asOme();
        }
        if (isWhole && stacked.size() > 1) {
            stacked = putChannelsFirst(pages, stacked);
            chain.clear();
            pages.forEach(page -> chain.add(page.tags()));
        }
        return new ForeignStack(pages, isWhole ? stacked : List.of(), channels, lose).forImageJ();
    }

    /** ImageJ takes every stack for channels, then slices, then times. Returns the axes in that order. */
    private static List<Axis> putChannelsFirst(List<WrittenPage> pages, List<Axis> stacked) {
        Comparator<Axis> usual = Comparator.comparingInt(axis -> "XYCZT".indexOf(axis.name()));
        List<Axis> sorted = stacked.stream().sorted(usual).toList();
        List<WrittenPage> given = List.copyOf(pages);
        for (int index = 0; index < given.size(); index++) {
            int place = 0;
            for (int i = sorted.size() - 1; i >= 0; i--) {
                place = place * sorted.get(i).length()
                        + StackTags.along(sorted.get(i).name(), stacked, index);
            }
            WrittenPage page = given.get(index);
            pages.set(
                    place,
                    page.withAxes(page.axes()
                            .map(axes ->
                                    new Axes(axes.all().stream().sorted(usual).toList()))));
        }
        return sorted;
    }

    private boolean forImageJ() {
        boolean described = first.axes().isPresent() && ImageJStack.PLAIN.describe(pages, lose);
        if (described && !channels.isEmpty()) {
            ImageJChannels.putInto(first.tags(), channels, pages.size(), page -> StackTags.along('C', stacked, page));
        }
        return described;
    }

    private boolean asOme() {
        Element root = TagText.parse("<OME xmlns=\"" + SCHEMA + "\"/>").orElseThrow();
        Element pixels = append(append(root, "Image", "Image:0"), "Pixels", "Pixels:0");
        String order = stacked.stream().map(axis -> String.valueOf(axis.name())).collect(Collectors.joining());
        pixels.setAttribute(
                "DimensionOrder",
                "XY"
                        + (order + "CZT")
                                .chars()
                                .distinct()
                                .mapToObj(Character::toString)
                                .collect(Collectors.joining()));
        int bands = first.form().bands().count();
        for (char name : new char[] {'Z', 'C', 'T'}) {
            pixels.setAttribute("Size" + name, String.valueOf(length(name) * (name == 'C' ? bands : 1)));
        }
        pixels.setAttribute("Interleaved", "false");
        Optional<Axes> axes = first.axes()
                .map(all -> new Axes(all.all().stream().map(this::inKnownUnit).toList()));
        OmeWriter.describeSamples(pixels, first.withAxes(axes));
        for (int index = 0; index < length('C'); index++) {
            Element channel = append(pixels, "Channel", "Channel:0:" + index);
            channel.setAttribute("SamplesPerPixel", String.valueOf(bands));
            if (!channels.isEmpty()) {
                StackChannel said = channels.get(index);
                if (!said.name().isEmpty()) {
                    channel.setAttribute("Name", TagText.printable(said.name()));
                }
                said.colour().ifPresent(colour -> channel.setAttribute("Color", String.valueOf(colour << 8 | 255)));
            }
        }
        if (channels.stream().anyMatch(channel -> !channel.range().isEmpty())) {
            lose.accept("the display ranges, which OME-XML does not hold");
        }
        Element data = (Element) pixels.appendChild(root.getOwnerDocument().createElementNS(SCHEMA, "TiffData"));
        data.setAttribute("IFD", "0");
        data.setAttribute("PlaneCount", String.valueOf(pages.size()));
        OmeWriter.putInto(first.tags(), root);
        return true;
    }

    /** OME-XML would take a length without a unit for micrometres. */
    private Axis inKnownUnit(Axis axis) {
        Optional<String> unit = Units.symbol(axis.unit());
        if (unit.isEmpty() && axis.step().isPresent()) {
            lose.accept("the scale along " + axis.name() + ", which has no unit that OME-XML knows");
        }
        return new Axis(
                axis.name(), axis.length(), unit.isPresent() ? axis.step() : OptionalDouble.empty(), unit.orElse(""));
    }

    private int length(char name) {
        return stacked.stream()
                .filter(axis -> axis.name() == name)
                .mapToInt(Axis::length)
                .findFirst()
                .orElse(1);
    }

    private static Element append(Element parent, String name, String id) {
        Element child = (Element) parent.appendChild(parent.getOwnerDocument().createElementNS(SCHEMA, name));
        child.setAttribute("ID", id);
        return child;
    }
}
