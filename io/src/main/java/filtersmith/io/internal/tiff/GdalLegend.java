package filtersmith.io.internal.tiff;

import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.pixels.Bands;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.w3c.dom.Element;

/** The items of GDAL's metadata that make a {@link BandLegend}. */
final class GdalLegend {
    private static final String NAME = "description";

    private GdalLegend() {}

    /** A scale, an offset and a unit count only if all bands have the same. */
    static BandLegend read(TagDirectory tags, Bands bands) {
        List<Element> items = GdalTags.items(tags);
        Map<String, List<String>> said = new HashMap<>();
        for (String role : List.of(NAME, "scale", "offset", "unittype")) {
            String[] texts = new String[bands.count()];
            Arrays.fill(texts, "");
            for (Element item : items) {
                double band = TagText.number(item.getAttribute("sample")).orElse(-1);
                if (item.getAttribute("role").equals(role) && band >= 0 && band < texts.length) {
                    texts[(int) band] = unescaped(item.getTextContent());
                }
            }
            said.put(role, List.of(texts));
        }
        List<String> names = Objects.requireNonNull(said.remove(NAME));
        boolean areAlike =
                said.values().stream().allMatch(texts -> Set.copyOf(texts).size() == 1);
        UnaryOperator<String> common =
                role -> areAlike ? Objects.requireNonNull(said.get(role)).get(0) : "";
        // A page has its alpha last, wherever the file had it.
        boolean isInOrder = bands.alpha() < 0 || bands.alpha() == bands.count() - 1;
        return new BandLegend(
                isInOrder && !String.join("", names).isEmpty() ? names : List.of(),
                TagText.number(common.apply("scale")).orElse(1),
                TagText.number(common.apply("offset")).orElse(0),
                common.apply("unittype"));
    }

    /** Returns whether the legend is all that GDAL's metadata says. */
    static boolean isAll(TagDirectory tags, Bands bands) {
        BandLegend legend = read(tags, bands);
        return GdalTags.items(tags).stream().allMatch(item -> switch (item.getAttribute("role")) {
            case NAME -> !legend.names().isEmpty();
            case "scale" ->
                legend.isScaled() || TagText.number(item.getTextContent()).equals(OptionalDouble.of(1));
            case "offset" ->
                legend.isScaled() || TagText.number(item.getTextContent()).equals(OptionalDouble.of(0));
            case "unittype" -> !legend.unit().isEmpty();
            default -> false;
        });
    }

    /** Returns tags that say nothing else. */
    static TagDirectory toTags(BandLegend legend, int bands) {
        TagDirectory tags = new TagDirectory();
        if (legend.equals(BandLegend.NONE)) {
            return tags;
        }
        Element root = TagText.parse("<GDALMetadata/>").orElseThrow();
        for (int band = 0; band < bands; band++) {
            add(root, band, NAME, legend.names().isEmpty() ? "" : legend.names().get(band));
            add(root, band, "scale", legend.isScaled() ? String.valueOf(legend.scale()) : "");
            add(root, band, "offset", legend.isScaled() ? String.valueOf(legend.offset()) : "");
            add(root, band, "unittype", legend.unit());
        }
        return tags.put(Tags.GDAL_METADATA, TiffField.text(TagText.print(root)));
    }

    private static void add(Element root, int band, String role, String text) {
        if (!text.isEmpty()) {
            Element item = (Element) root.appendChild(root.getOwnerDocument().createElementNS(null, "Item"));
            item.setAttribute("name", role.toUpperCase(Locale.ROOT));
            item.setAttribute("sample", String.valueOf(band));
            item.setAttribute("role", role);
            item.setTextContent(TagText.printable(text).replace("&", "&amp;"));
        }
    }

    /** GDAL escapes these texts twice. */
    private static String unescaped(String text) {
        return text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }
}
