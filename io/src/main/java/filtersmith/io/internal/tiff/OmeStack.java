package filtersmith.io.internal.tiff;

import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.StackChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** The OME-XML of a file as it was read, with the plane that each directory holds. */
final class OmeStack implements StackDescription {
    static final Map<Character, String> STEPS =
            Map.of('X', "PhysicalSizeX", 'Y', "PhysicalSizeY", 'Z', "PhysicalSizeZ", 'T', "TimeIncrement");
    static final String STACKED = "ZCT";

    final String xml;
    private final List<List<Axis>> images;
    private final List<String> names;
    final Map<Integer, OmePlane> planes;

    /**
     * One page of one of the file's images.
     *
     * @param position its Z, C and T
     */
    record OmePlane(int image, List<Integer> position) {}

    private OmeStack(String xml, List<List<Axis>> images, List<String> names, Map<Integer, OmePlane> planes) {
        this.xml = xml;
        this.images = images;
        this.names = names;
        this.planes = planes;
    }

    static boolean matches(String description) {
        return description.stripTrailing().endsWith("OME>");
    }

    static Optional<StackDescription> of(String xml, String fileName, int directories, Findings findings) {
        Optional<Element> root = TagText.parse(xml);
        List<Element> all = root.map(OmeStack::pixels).orElse(List.of());
        Map<Integer, OmePlane> planes = new HashMap<>();
        List<List<Axis>> images = new ArrayList<>();
        String uuid = root.map(present -> ownUuid(present, fileName)).orElse("");
        for (Element pixels : all) {
            List<Axis> axes = axesOf(pixels);
            for (Element data : TagText.children(pixels, "TiffData")) {
                if (TagText.children(data, "UUID").stream()
                        .allMatch(link -> link.getTextContent().strip().equals(uuid))) {
                    addPlanes(data, images.size(), axes.subList(2, axes.size()), directories, planes);
                } else {
                    findings.skip("the links to the other files of its OME set");
                }
            }
            images.add(axes);
        }
        if (planes.isEmpty()) {
            findings.skip("its OME-XML, which is damaged or describes none of its pages");
            return Optional.empty();
        }
        List<String> names = all.stream()
                .map(pixels -> ((Element) pixels.getParentNode()).getAttribute("Name"))
                .toList();
        return Optional.of(new OmeStack(xml, images, names, planes));
    }

    static List<Element> pixels(Element root) {
        return TagText.children(root, "Image").stream()
                .flatMap(image -> TagText.children(image, "Pixels").stream().limit(1))
                .toList();
    }

    /** Micro-Manager leaves it out of the root. Then the file's name tells it, and after a renaming the first link. */
    private static String ownUuid(Element root, String fileName) {
        List<Element> links = TagText.descendants(root, "UUID");
        return root.hasAttribute("UUID")
                ? root.getAttribute("UUID")
                : Stream.concat(
                                links.stream()
                                        .filter(link ->
                                                link.getAttribute("FileName").equals(fileName)),
                                links.stream())
                        .map(link -> link.getTextContent().strip())
                        .findFirst()
                        .orElse("");
    }

    private static List<Axis> axesOf(Element pixels) {
        int samples = TagText.children(pixels, "Channel").stream()
                .mapToInt(channel -> integer(channel, "SamplesPerPixel", 1))
                .findFirst()
                .orElse(1);
        return ("XY" + pixels.getAttribute("DimensionOrder").replaceAll("[^ZCT]", "") + STACKED)
                .chars()
                .distinct()
                .mapToObj(letter -> {
                    char name = (char) letter;
                    int length = integer(pixels, "Size" + name, 1) / (name == 'C' ? Math.max(1, samples) : 1);
                    String step = STEPS.getOrDefault(name, "");
                    OptionalDouble size = TagText.number(pixels.getAttribute(step));
                    String unit = pixels.getAttribute(step + "Unit");
                    return new Axis(
                            name,
                            Math.max(1, length),
                            size,
                            unit.isEmpty() && size.isPresent() ? usualUnit(name) : unit);
                })
                .toList();
    }

    static String usualUnit(char axis) {
        return axis == 'T' ? "s" : "\u00b5m";
    }

    static int integer(Element element, String attribute, int absent) {
        return (int) Math.max(0, TagText.number(element.getAttribute(attribute)).orElse(absent));
    }

    private static void addPlanes(
            Element data, int image, List<Axis> stacked, int directories, Map<Integer, OmePlane> planes) {
        int link = integer(data, "IFD", 0);
        int count = integer(data, "PlaneCount", integer(data, "NumPlanes", data.hasAttribute("IFD") ? 1 : directories));
        int[] position = STACKED.chars()
                .map(name -> integer(data, "First" + (char) name, 0))
                .toArray();
        for (boolean more = true; more && count > 0 && link < directories; count--, link++) {
            OmePlane plane = new OmePlane(image, Arrays.stream(position).boxed().toList());
            more = planes.putIfAbsent(link, plane) == null && advance(position, stacked);
        }
    }

    /** Steps to the next plane, and returns whether there is one. */
    private static boolean advance(int[] position, List<Axis> stacked) {
        for (Axis axis : stacked) {
            int which = STACKED.indexOf(axis.name());
            if (++position[which] < axis.length()) {
                return true;
            }
            position[which] = 0;
        }
        return false;
    }

    @Override
    public String name() {
        return "OME-XML";
    }

    @Override
    public boolean isMeasured() {
        return true;
    }

    @Override
    public Optional<String> imageName(PagePlace page) {
        return Optional.ofNullable(planes.get(page.link())).map(plane -> names.get(plane.image()));
    }

    @Override
    public Optional<Axes> axes(PagePlace page, int width, int height) {
        return Optional.ofNullable(planes.get(page.link()))
                .map(plane -> new Axes(images.get(plane.image()).stream()
                        .filter(axis -> axis.length() > 1 || STACKED.indexOf(axis.name()) < 0)
                        .toList()));
    }

    @Override
    public int number(PagePlace page) {
        OmePlane plane = planes.get(page.link());
        if (plane == null) {
            return page.number();
        }
        List<Axis> axes = images.get(plane.image());
        int number = 0;
        for (int i = axes.size() - 1; i >= 2; i--) {
            number = number * axes.get(i).length()
                    + plane.position().get(STACKED.indexOf(axes.get(i).name()));
        }
        return Math.max(0, number);
    }

    @Override
    public List<StackChannel> channels(PagePlace page) {
        OmePlane plane = planes.get(page.link());
        List<StackChannel> channels = plane == null
                ? List.of()
                : TagText.children(pixels(TagText.parse(xml).orElseThrow()).get(plane.image()), "Channel").stream()
                        .map(channel -> new StackChannel(
                                channel.getAttribute("Name"),
                                TagText.number(channel.getAttribute("Color")).stream()
                                        .mapToInt(rgba -> (int) (long) rgba >>> 8)
                                        .findFirst(),
                                List.of()))
                        .toList();
        return channels.stream().allMatch(StackChannel::saysNothing) ? List.of() : channels;
    }

    @Override
    public boolean describe(List<WrittenPage> pages, Consumer<String> lose) {
        return OmeWriter.describe(this, pages, lose);
    }
}
