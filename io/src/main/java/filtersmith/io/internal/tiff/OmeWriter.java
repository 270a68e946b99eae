package filtersmith.io.internal.tiff;

import filtersmith.io.Movement;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Writes OME-XML that describes only the written pages, and names no other file: that would still hold unfiltered planes. */
final class OmeWriter {
    private OmeWriter() {}

    /** Returns whether the pages all come from the stack, and it describes any. */
    static boolean describe(OmeStack source, List<WrittenPage> pages, Consumer<String> lose) {
        Map<Integer, Map<List<Integer>, Integer>> written = new HashMap<>();
        for (int index = 0; index < pages.size(); index++) {
            Optional<TiffOrigin> origin = pages.get(index).originIn(source);
            if (origin.isEmpty()) {
                return false;
            }
            OmeStack.OmePlane plane = source.planes.get(origin.get().place().link());
            if (plane != null) {
                written.computeIfAbsent(plane.image(), image -> new LinkedHashMap<>())
                        .put(plane.position(), index);
            }
        }
        if (written.isEmpty()) {
            return false;
        }
        Element root = TagText.parse(source.xml).orElseThrow();
        root.removeAttribute("UUID");
        List<Element> all = OmeStack.pixels(root);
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
        OmeStack.STEPS.forEach((name, attribute) -> page.axis(name)
                .ifPresent(axis -> axis.step().ifPresent(step -> {
                    pixels.setAttribute(attribute, String.valueOf(step));
                    if (!axis.unit().isEmpty()
                            && (pixels.hasAttribute(attribute + "Unit")
                                    || !axis.unit().equals(OmeStack.usualUnit(name)))) {
                        pixels.setAttribute(attribute + "Unit", TagText.printable(axis.unit()));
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
        List<List<Integer>> used = IntStream.range(0, OmeStack.STACKED.length())
                .mapToObj(axis -> pages.keySet().stream()
                        .map(position -> position.get(axis))
                        .distinct()
                        .sorted()
                        .toList())
                .toList();
        for (int axis = 0; axis < used.size(); axis++) {
            char name = OmeStack.STACKED.charAt(axis);
            pixels.setAttribute("Size" + name, String.valueOf(used.get(axis).size() * (name == 'C' ? bands : 1)));
        }
        List<Element> channels = TagText.children(pixels, "Channel");
        for (int channel = 0; channel < channels.size(); channel++) {
            channels.get(channel).setAttribute("SamplesPerPixel", String.valueOf(bands));
            if (Collections.binarySearch(used.get(OmeStack.STACKED.indexOf('C')), channel) < 0) {
                TagText.remove(channels.get(channel));
            }
        }
        for (Element plane : TagText.children(pixels, "Plane")) {
            List<Integer> position = OmeStack.STACKED
                    .chars()
                    .mapToObj(name -> OmeStack.integer(plane, "The" + (char) name, 0))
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
            element.setAttribute(prefix + OmeStack.STACKED.charAt(axis), String.valueOf(index));
        }
    }
}
