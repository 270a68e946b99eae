package filtersmith.io.internal.tiff;

import filtersmith.Affine;
import filtersmith.io.Movement;
import filtersmith.io.PageShape;
import filtersmith.io.Placement;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.Mapped;
import filtersmith.io.internal.moving.GeoKeys;
import filtersmith.io.internal.moving.Placements;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.w3c.dom.Element;

/** What GDAL's .aux.xml file says of a picture, without the statistics. It counts before what the picture's file says. */
public record GdalAuxiliary(String xml) {
    public static final GdalAuxiliary EMPTY = new GdalAuxiliary("<PAMDataset/>");

    private static final String BAND = "PAMRasterBand";
    private static final String NO_DATA = "NoDataValue";
    private static final String PIXEL_COUNT = "1";
    private static final List<String> POINT_TERMS = List.of("Pixel", "Line", "X", "Y", "Z");
    private static final Set<String> UNITS = Set.of("Scale", "Offset", "UnitType");
    private static final Set<String> CLASSES = Set.of("CategoryNames", "ColorTable", "GDALRasterAttributeTable");

    /** Returns nothing for a damaged file. */
    public static Optional<GdalAuxiliary> parse(String text) {
        return TagText.parse(text.replace("\uFEFF", ""))
                .filter(root -> root.getTagName().equals("PAMDataset"))
                .map(root -> {
                    remove(
                            root,
                            part -> part.getTagName().equals("Histograms")
                                    || GdalTags.isOutdated(part.getAttribute("key"), part.getAttribute("domain")));
                    TagText.descendants(root, "GDALRasterAttributeTable").forEach(GdalAuxiliary::removeCounts);
                    return of(root);
                });
    }

    /** An attribute table may have columns that count the pixels of each value. */
    private static void removeCounts(Element table) {
        int kept = 0;
        for (Element column : TagText.children(table, "FieldDefn")) {
            int index = kept;
            if (TagText.children(column, "Usage").stream()
                    .anyMatch(usage -> usage.getTextContent().strip().equals(PIXEL_COUNT))) {
                TagText.remove(column);
                TagText.children(table, "Row")
                        .forEach(row -> TagText.children(row, "F").stream()
                                .skip(index)
                                .limit(1)
                                .forEach(TagText::remove));
            } else {
                column.setAttribute("index", String.valueOf(kept++));
            }
        }
    }

    private static GdalAuxiliary of(Element root) {
        for (String holder : List.of("Metadata", BAND)) {
            remove(root, part -> part.getTagName().equals(holder) && isBare(part));
        }
        return isBare(root) ? EMPTY : new GdalAuxiliary(TagText.print(root));
    }

    private static boolean isBare(Element element) {
        return element.getTextContent().isBlank()
                && TagText.descendants(element, "*").isEmpty();
    }

    private Element root() {
        return TagText.parse(xml).orElseThrow();
    }

    /** Returns whether anything was removed. */
    private static boolean remove(Element root, Predicate<Element> unwanted) {
        List<Element> found =
                TagText.descendants(root, "*").stream().filter(unwanted).toList();
        found.forEach(TagText::remove);
        return !found.isEmpty();
    }

    /** Returns a page with the no-data value, which the samples that stand for it then have exactly. */
    public HostRaster markNoData(HostRaster page) {
        List<String> values = TagText.descendants(root(), NO_DATA).stream()
                .map(Element::getTextContent)
                .toList();
        if (values.isEmpty()) {
            return page;
        }
        if (values.size() < dataBands(page.shape()) || Set.copyOf(values).size() > 1) {
            throw new FileProblem("The .aux.xml file beside it gives no-data values that differ from band to band."
                    + " Give them one, as gdalwarp -dstnodata does.");
        }
        OptionalDouble noData = GdalTags.noData(values.get(0), page.shape().type());
        if (noData.isEmpty()) {
            return page;
        }
        return Mapped.of(page, part -> {
            GdalTags.unify(part.picture(), noData.getAsDouble());
            return new HostPage(part.picture(), part.metadata().withNoData(noData.getAsDouble()));
        });
    }

    public static int dataBands(PageShape shape) {
        return shape.bands() - (shape.hasAlpha() ? 1 : 0);
    }

    /** Returns this without what GDAL copies from a photograph. */
    public GdalAuxiliary stripped() {
        Element root = root();
        remove(root, part -> GdalTags.isPersonal(part.getAttribute("key"), part.getAttribute("domain")));
        return of(root);
    }

    /** Returns what still holds after the steps, with no no-data value. A palette that became RGB has no classes. */
    public GdalAuxiliary holding(boolean sameBands, boolean sameUnits, boolean colour, Consumer<String> lose) {
        Element root = root();
        remove(root, part -> part.getTagName().equals(NO_DATA));
        root = of(root).root();
        if (!sameBands && remove(root, part -> part.getTagName().equals(BAND))) {
            lose.accept("what the .aux.xml file says of each band");
        }
        if (!sameUnits && remove(root, part -> UNITS.contains(part.getTagName()))) {
            lose.accept("the scale, offset and unit in the .aux.xml file");
        }
        if ((!sameUnits || colour) && remove(root, part -> CLASSES.contains(part.getTagName()))) {
            lose.accept("the classes in the .aux.xml file");
        }
        return of(root);
    }

    public boolean placesPicture() {
        return xml.contains("<GeoTransform") || xml.contains("<GCPList");
    }

    /** Returns this with its grid and its control points moved, and without what else counts pixels. */
    public GdalAuxiliary moved(Movement movement, Consumer<String> lose) {
        Element root = root();
        boolean lost = remove(root, part -> part.getAttribute("domain").matches("RPC|GEOLOCATION|xml:ESRI"));
        lost |= remove(root, part -> part.getTagName().equals("GeoTransform") && !moveGrid(part, movement));
        if (movement.toResult().isEmpty()) {
            lost |= remove(root, part -> part.getTagName().equals("GCPList"));
        }
        for (Element point : TagText.descendants(root, "GCP")) {
            double x = TagText.number(point.getAttribute("Pixel")).orElse(0);
            double y = TagText.number(point.getAttribute("Line")).orElse(0);
            movement.toResult().ifPresent(map -> {
                point.setAttribute("Pixel", String.valueOf(map.x(x, y)));
                point.setAttribute("Line", String.valueOf(map.y(x, y)));
            });
        }
        if (lost) {
            lose.accept("a placement in the .aux.xml file");
        }
        return of(root);
    }

    /** Returns whether it could. */
    private static boolean moveGrid(Element grid, Movement movement) {
        double[] terms = Arrays.stream(grid.getTextContent().split(","))
                .flatMapToDouble(term -> TagText.number(term.strip()).stream())
                .toArray();
        if (terms.length != 6 || movement.toSource().isEmpty()) {
            return false;
        }
        Affine map =
                movement.toSource().get().then(new Affine(terms[1], terms[2], terms[0], terms[4], terms[5], terms[3]));
        grid.setTextContent(terms(map));
        return true;
    }

    private static String terms(Affine map) {
        return DoubleStream.of(map.x0(), map.xx(), map.xy(), map.y0(), map.yx(), map.yy())
                .mapToObj(term -> String.valueOf(term + 0.0))
                .collect(Collectors.joining(", "));
    }

    /** Returns this with the parts of a placement on which it has no word of its own. */
    public GdalAuxiliary withPlacement(Placement placement, Consumer<String> lose) {
        Element root = root();
        GeoKeys keys = new GeoKeys(placement);
        Optional<Affine> grid = Placements.grid(placement);
        List<List<Double>> points = grid.isPresent() ? List.of() : Placements.controlPoints(placement);
        if (TagText.children(root, "SRS").isEmpty() && keys.describeSystem()) {
            if (keys.system().isEmpty()) {
                lose.accept("the coordinate system, which has no EPSG code and is of an unusual kind");
            } else if (points.isEmpty()) {
                append(root, "SRS").setTextContent(keys.system().get());
            }
        }
        if (grid.isEmpty() && points.isEmpty() && !placement.pixelScale().isEmpty()) {
            lose.accept("the geographic placement, which is only a scale");
        }
        if (!placesPicture() && grid.isPresent()) {
            append(root, "GeoTransform").setTextContent(terms(grid.get()));
        } else if (!placesPicture() && !points.isEmpty()) {
            Element list = append(root, "GCPList");
            keys.system().ifPresent(code -> list.setAttribute("Projection", code));
            for (int index = 0; index < points.size(); index++) {
                Element point = append(list, "GCP");
                point.setAttribute("Id", String.valueOf(index + 1));
                for (int term = 0; term < POINT_TERMS.size(); term++) {
                    point.setAttribute(
                            POINT_TERMS.get(term),
                            String.valueOf(points.get(index).get(term)));
                }
            }
        }
        return of(root);
    }

    public GdalAuxiliary withNoData(double value, int bands) {
        Element root = root();
        for (int band = 1; band <= bands; band++) {
            String number = String.valueOf(band);
            Element described = TagText.children(root, BAND).stream()
                    .filter(known -> known.getAttribute("band").equals(number))
                    .findFirst()
                    .orElseGet(() -> append(root, BAND));
            described.setAttribute("band", number);
            append(described, NO_DATA).setTextContent(GdalTags.toField(value).text());
        }
        return of(root);
    }

    private static Element append(Element parent, String name) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElementNS(null, name));
    }
}
