package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Size;
import filtersmith.io.Axes;
import filtersmith.io.FileStorage;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Placement;
import filtersmith.io.SampleKind;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.pixels.Bands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** The pages of the image in a Zarr store. Only metadata is read until a region is asked for. */
public final class ZarrDecoder implements PageDecoder {
    private static final int MOST_DIMENSIONS = 6;
    private static final int MOST_PAGES = 1_000_000;
    private static final int MOST_BANDS = 65_535;
    private static final double MOST_CHUNKS = 1 << 28;

    private final List<ZarrArray> arrays;
    private final List<ZarrAxis> axes;
    private final PageShape shape;
    private final Metadata metadata;
    private final ZarrOrigin origin;
    private final List<Double> marks;
    private final int count;

    /** Opens a folder of this machine. */
    public static PageDecoder open(Path store, Findings findings) throws IOException {
        Path real = store.toRealPath();
        Optional<StoreFolder> above =
                Optional.ofNullable(real.getParent()).map(parent -> new StoreFolder(FileStorage.of(parent), ""));
        return new ZarrDecoder(
                FoundImage.in(
                        new StoreFolder(FileStorage.of(real), ""), above, String.valueOf(real.getFileName()), findings),
                findings);
    }

    public static PageDecoder open(StoreFolder store, Findings findings) throws IOException {
        String name = store.path().substring(store.path().lastIndexOf('/') + 1);
        return new ZarrDecoder(FoundImage.in(store, Optional.of(store.above()), name, findings), findings);
    }

    private ZarrDecoder(FoundImage image, Findings findings) throws IOException {
        arrays = arraysOf(image);
        ZarrArray first = arrays.get(0);
        Optional<List<ZarrAxis>> scaled = OmeImage.axes(image.groupAttributes(), image.path(), first.shape, findings);
        Optional<JsonObject> ome = scaled.map(present -> OmeImage.of(image.groupAttributes()));
        List<String> words = image.arrays().stream()
                .flatMap(node -> SampleAttributes.bandWords(node.attributes()).stream())
                .toList();
        axes = withChannelsAsBands(
                scaled.orElseGet(() -> AxisRoles.of(first.node.dimensionNames(), first.shape)), words, ome, first.type);
        Size size = new Size(ZarrAxis.length(axes, 'X'), ZarrAxis.length(axes, 'Y'));
        double pages = ZarrArray.product(axes.stream()
                .filter(ZarrAxis::isOfPages)
                .mapToInt(ZarrAxis::length)
                .toArray());
        int bandCount = arrays.size() > 1 ? arrays.size() : ZarrAxis.length(axes, 'S');
        checkLimits(first, pages, bandCount, size);
        count = (int) pages;
        MapAttributes map = MapReader.read(image, axes);
        Optional<Placement> placement = map.placement(size);
        Bands bands = SampleAttributes.bands(words, bandCount, placement.isPresent());
        shape = new PageShape(first.type.pixels, size, bandCount, bands.colour(), bands.alpha());
        marks = SampleAttributes.marks(first, ome.isPresent());
        if (!arrays.stream()
                .allMatch(
                        array -> SampleAttributes.marks(array, ome.isPresent()).equals(marks))) {
            throw new FileProblem(
                    "The bands of the Zarr group have different no-data values. Name one, as by adding /Band1.");
        }
        List<Axes.Axis> all = Stream.concat(
                        Stream.of('X', 'Y')
                                .map(role -> axes.get(ZarrAxis.find(axes, role)).toAxis()),
                        ZarrAxis.stacked(axes).stream())
                .toList();
        metadata = SampleAttributes.withWhite(Metadata.NONE, first)
                .withNoData(marks.isEmpty() ? null : marks.get(0))
                .withPlacement(placement.orElse(null))
                .withAxes(ome.isPresent() || count > 1 ? new Axes(all) : null)
                .withKind(
                        ome.filter(said -> said.has("image-label")).isPresent() ? SampleKind.LABELS : SampleKind.TONES);
        Set<String> met = new HashSet<>(map.read().keySet());
        origin = new ZarrOrigin(
                first.node.version(),
                image.group().isPresent() && arrays.size() == 1 ? image.path() : "",
                axes,
                others(first.node.attributes()),
                image.group().filter(group -> !image.wasNamed()).map(group -> others(group.attributes())),
                ome,
                map,
                CoordinateReader.readAll(image, map.grid(), met, findings),
                image.group().isPresent() && image.group().get().isConsolidated(),
                words,
                marks.isEmpty() ? first.fill : OptionalDouble.empty(),
                0);
        image.skipRest(met, findings);
        report(ome, findings);
    }

    private static List<ZarrArray> arraysOf(FoundImage image) {
        int rank = image.arrays().get(0).rank();
        if (rank < 2 || rank > MOST_DIMENSIONS) {
            throw AxisRoles.tooMany(rank);
        }
        KeptBytes kept = new KeptBytes();
        List<ZarrArray> arrays =
                image.arrays().stream().map(node -> new ZarrArray(node, kept)).toList();
        ZarrArray first = arrays.get(0);
        if (arrays.size() > 1
                && (rank > 2
                        || !arrays.stream()
                                .allMatch(band -> band.type == first.type
                                        && Arrays.equals(band.shape, first.shape)
                                        && Arrays.equals(band.chunk, first.chunk)))) {
            throw new FileProblem("The bands of the Zarr group are not alike. Name one, as by adding /Band1.");
        }
        return arrays;
    }

    /** Channels are pages, as in TIFF, unless they are said to be the bands of one picture. */
    private static List<ZarrAxis> withChannelsAsBands(
            List<ZarrAxis> axes, List<String> words, Optional<JsonObject> ome, ZarrType type) {
        int channels = ZarrAxis.length(axes, 'C');
        boolean areRgb = channels == 3
                && type == ZarrType.UINT8
                && ome.filter(said -> OmeChannels.areRgb(Json.object(said, "omero")))
                        .isPresent();
        return ZarrAxis.find(axes, 'S') < 0 && channels > 1 && (areRgb || words.size() == channels)
                ? axes.stream()
                        .map(axis -> axis.role() == 'C' ? axis.as(axis.name(), 'S', channels) : axis)
                        .toList()
                : axes;
    }

    private void checkLimits(ZarrArray array, double pages, int bands, Size size) {
        double chunks = (double) size.width()
                / array.chunk[ZarrAxis.find(axes, 'X')]
                * size.height()
                / array.chunk[ZarrAxis.find(axes, 'Y')];
        if (pages > MOST_PAGES || bands > MOST_BANDS || chunks > MOST_CHUNKS) {
            throw new FileProblem("The Zarr array of " + Arrays.toString(array.shape)
                    + " is beyond the limits of 1,000,000 pages, 65,535 bands, and 2^28 chunks in a page.");
        }
    }

    /** Returns the attributes that nothing else stands for. */
    private static JsonObject others(JsonObject attributes) {
        return Json.only(
                attributes,
                key -> !OmeImage.KEYS.contains(key)
                        && !MapAttributes.KEYS.matcher(key).matches()
                        && !SampleAttributes.KEYS.matcher(key).matches()
                        && !key.equals(ZarrNode.DIMENSIONS)
                        && !(key.equals("AREA_OR_POINT")
                                && Json.text(attributes, key).equals("Area")));
    }

    private void report(Optional<JsonObject> ome, Findings findings) {
        ZarrArray first = arrays.get(0);

        if (ome.filter(said -> said.has("image-label")).isPresent()) {
            findings.skip("the colours and properties of the labels");
        }
        if (arrays.stream().anyMatch(band -> !others(band.node.attributes()).equals(origin.attributes()))) {
            findings.skip("the attributes of all bands but the first");
        }
        if (first.type != ZarrType.of(shape.type())) {
            findings.note("Its samples of " + first.type.label() + " are read as "
                    + shape.type().label() + ".");
            findings.skip("the sample type " + first.type.label());
        }
        if (marks.size() > 1) {
            findings.note("Its missing samples have the values " + marks + ", and all are read as the first.");
        }
        if (ome.isEmpty() && axes.size() > 2 && !AxisRoles.namePlane(first.node.dimensionNames())) {
            findings.note("The array does not name its y and x axes, so its shape of " + Arrays.toString(first.shape)
                    + " is read as " + (count == 1 ? "" : count + " pages of ") + shape + ".");
        }
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public HostPage read(int index) throws IOException {
        return raster(index).whole();
    }

    @Override
    public HostRaster raster(int index) {
        return new ZarrRaster(arrays, axes, marks, index, shape, metadata.withFormatTags(origin.ofPage(index)));
    }

    @Override
    public void close() {}
}
