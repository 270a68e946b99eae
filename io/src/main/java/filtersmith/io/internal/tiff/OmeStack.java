package filtersmith.io.internal.tiff;

import filtersmith.io.Axes;
import filtersmith.io.Axes.Axis;
import filtersmith.io.Movement;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.StackChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/**
 * The OME-XML of a file. What is written describes only the written pages, and names no other file: that would still
 * hold unfiltered planes.
 */
final class OmeStack implements StackDescription {
    private static final Map<Character, String> STEPS =
            Map.of('X', "PhysicalSizeX", 'Y', "PhysicalSizeY", 'Z', "PhysicalSizeZ", 'T', "TimeIncrement");
    private static final String STACKED = "ZCT";

    private final String xml;
    private final List<List<Axis>> images;
    private final Map<Integer, OmePlane> planes;

    /**
     * One page of one of the file's images.
     *
     * @param position its Z, C and T
     */
    private record OmePlane(int image, List<Integer> position) {}

    private OmeStack(String xml, List<List<Axis>> images, Map<Integer, OmePlane> planes) {
        this.xml = xml;
        this.images = images;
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
        return Optional.of(new OmeStack(xml, images, planes));
    }

    private static List<Element> pixels(Element root) {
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

    private static String usualUnit(char axis) {
        return axis == 'T' ? "s" : "\u00b5m";
    }

    private static int integer(Element element, String attribute, int absent) {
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
        Map<Integer, Map<List<Integer>, Integer>> written = new HashMap<>();
        for (int index = 0; index < pages.size(); index++) {
            Optional<TiffOrigin> origin = pages.get(index).originIn(this);
            if (origin.isEmpty()) {
                return false;
            }
            OmePlane plane = planes.get(origin.get().place().link());
            if (plane != null) {
                written.computeIfAbsent(plane.image(), image -> new LinkedHashMap<>())
                        .put(plane.position(), index);
            }
        }
        if (written.isEmpty()) {
            return false;
        }
        Element root = TagText.parse(xml).orElseThrow();
        root.removeAttribute("UUID");
        List<Element> all = pixels(root);
        Set<String> removed = new HashSet<>();
        for (int image = 0; image < all.size(); image++) {
            Map<List<Integer>, Integer> own = written.get(image);
            if (own == null) {
                Element absent = (Element) all.get(image).getParentNode();
                removed.add(absent.getAttribute("ID"));
                TagText.remove(absent);
            } else {
                WrittenPage page = pages.get(own.values().iterator().next());
                Element pixels = all.get(image);
                describeSamples(pixels, page);
                page.origin()
                        .flatMap(origin -> origin.movementTo(page.form()))
                        .ifPresent(movement -> removeOutdated(pixels, page, movement, lose));
                describePlanes(pixels, own, page.form().bands().count());
            }
        }
        TagText.descendants(root, "ImageRef").stream()
                .filter(reference -> removed.contains(reference.getAttribute("ID")))
                .forEach(TagText::remove);
        if (pages.get(0).origin().orElseThrow().anonymous()) {
            Stream.of("Experimenter", "ExperimenterRef", "ExperimenterGroup", "ExperimenterGroupRef", "AcquisitionDate")
                    .forEach(name -> TagText.descendants(root, name).forEach(TagText::remove));
        }
        putInto(pages.get(0).tags(), root);
        return true;
    }

    static void putInto(TagDirectory first, Element root) {
        first.put(Tags.DESCRIPTION, TiffField.text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>" + TagText.print(root)));
    }

    static void describeSamples(Element pixels, WrittenPage page) {
        PageForm form = page.form();
        PageForm source = page.origin().map(TiffOrigin::form).orElse(form);
        pixels.setAttribute(
                pixels.hasAttribute("PixelType") ? "PixelType" : "Type",
                switch (form.type()) {
                    case U8 -> page.tags().integer(Tags.BITS, 0) == 1 ? "bit" : "uint8";
                    case U16 -> "uint16";
                    case S16 -> "int16";
                    case F32 -> "float";
                    case F64 -> "double";
                });
        if (form.type() != source.type() || !form.inFileUnits()) {
            pixels.removeAttribute("SignificantBits");
        }
        pixels.setAttribute("SizeX", String.valueOf(form.width()));
        pixels.setAttribute("SizeY", String.valueOf(form.height()));
        pixels.setAttribute("BigEndian", "false");
        if (pixels.hasAttribute("Interleaved")) {
            pixels.setAttribute("Interleaved", String.valueOf(form.bands().count() > 1));
        }
        STEPS.forEach((name, attribute) -> page.axis(name)
                .ifPresent(axis -> axis.step().ifPresent(step -> {
                    pixels.setAttribute(attribute, String.valueOf(step));
                    if (!axis.unit().isEmpty()
                            && (pixels.hasAttribute(attribute + "Unit")
                                    || !axis.unit().equals(usualUnit(name)))) {
                        pixels.setAttribute(attribute + "Unit", axis.unit().replaceAll("\\p{Cc}", " "));
                    }
                })));
    }

    /** Removes what counted on the old pixels: a size that has ended, regions of interest, and the stage's position. */
    private static void removeOutdated(Element pixels, WrittenPage page, Movement movement, Consumer<String> lose) {
        for (char name : new char[] {'X', 'Y'}) {
            if (page.axis(name).filter(axis -> axis.step().isPresent()).isEmpty()) {
                pixels.removeAttribute("PhysicalSize" + name);
                pixels.removeAttribute("PhysicalSize" + name + "Unit");
            }
            for (Element plane : TagText.children(pixels, "Plane")) {
                if (!movement.onlyScales() && plane.hasAttribute("Position" + name)) {
                    plane.removeAttribute("Position" + name);
                    plane.removeAttribute("Position" + name + "Unit");
                    lose.accept("OME's stage positions, since the picture has moved");
                }
            }
        }
        Element root = pixels.getOwnerDocument().getDocumentElement();
        for (Element region : Stream.of("ROIRef", "ROI")
                .flatMap(name -> TagText.descendants(root, name).stream())
                .toList()) {
            TagText.remove(region);
            lose.accept("OME's regions of interest, since the picture has moved");
        }
    }

    /** Shrinks the image to the slices, channels and times that are written, and says which page holds each. */
    private static void describePlanes(Element pixels, Map<List<Integer>, Integer> pages, int bands) {
        List<List<Integer>> used = IntStream.range(0, STACKED.length())
                .mapToObj(axis -> pages.keySet().stream()
                        .map(position -> position.get(axis))
                        .distinct()
                        .sorted()
                        .toList())
                .toList();
        for (int axis = 0; axis < used.size(); axis++) {
            char name = STACKED.charAt(axis);
            pixels.setAttribute("Size" + name, String.valueOf(used.get(axis).size() * (name == 'C' ? bands : 1)));
        }
        List<Element> channels = TagText.children(pixels, "Channel");
        for (int channel = 0; channel < channels.size(); channel++) {
            channels.get(channel).setAttribute("SamplesPerPixel", String.valueOf(bands));
            if (Collections.binarySearch(used.get(STACKED.indexOf('C')), channel) < 0) {
                TagText.remove(channels.get(channel));
            }
        }
        for (Element plane : TagText.children(pixels, "Plane")) {
            List<Integer> position = STACKED.chars()
                    .mapToObj(name -> integer(plane, "The" + (char) name, 0))
                    .toList();
            TagText.children(plane, "HashSHA1").forEach(TagText::remove);
            if (pages.containsKey(position)) {
                place(plane, "The", position, used);
            } else {
                TagText.remove(plane);
            }
        }
        List<Element> old = TagText.children(pixels, "TiffData");
        pages.forEach((position, page) -> {
            Element data = pixels.getOwnerDocument()
                    .createElementNS(pixels.getNamespaceURI(), old.get(0).getTagName());
            data.setAttribute("IFD", String.valueOf(page));
            data.setAttribute("PlaneCount", "1");
            place(data, "First", position, used);
            pixels.insertBefore(data, old.get(0));
        });
        old.forEach(TagText::remove);
    }

    private static void place(Element element, String prefix, List<Integer> position, List<List<Integer>> used) {
        for (int axis = 0; axis < used.size(); axis++) {
            int index = Collections.binarySearch(used.get(axis), position.get(axis));
            element.setAttribute(prefix + STACKED.charAt(axis), String.valueOf(index));
        }
    }
}
