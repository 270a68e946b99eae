package filtersmith.io.internal.zarr;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.Resolution;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.BandLegend;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The files of a store that is written.
 *
 * @param folder that of the array, with its slash, or empty if the store is the array
 * @param documents the metadata by file name; the last makes it a store
 */
record StorePlan(int version, StoreAxes axes, ChunkWriter chunks, String folder, Map<String, String> documents)
        implements Serializable {
    /** The name of the array in a group, unless it brings one. */
    static final String ARRAY = "0";

    /** Takes files. */
    interface Sink {
        void accept(String name, byte[] content) throws IOException;
    }

    /** Plans for pages like the first, and gives the coordinates, whose chunks the caller writes. */
    static StorePlan of(
            PageShape shape,
            Metadata metadata,
            int pages,
            boolean inOrder,
            ZarrOptions options,
            Consumer<Coordinate> beside,
            Consumer<String> lose) {
        Optional<ZarrOrigin> origin = ZarrOrigin.of(metadata);
        // Only version 2 can tell GDAL that every value is data.
        int version = options.version()
                .orElse(origin.map(ZarrOrigin::version)
                        .orElse(metadata.placement().isPresent() ? 2 : 3));
        StoreAxes axes = StoreAxes.of(shape, metadata, pages, inOrder, lose);
        MapAttributes map = metadata.placement()
                .map(placement -> MapAttributes.of(placement, origin.map(ZarrOrigin::map), lose))
                .orElse(MapAttributes.NONE);
        String name = arrayName(origin, axes);
        Coordinates coordinates = origin.map(from -> Coordinates.written(from, metadata, axes, map, name, lose))
                .orElse(Coordinates.NONE)
                .completedBy(map.centres(axes.all()), axes.all());
        Optional<JsonObject> group = origin.flatMap(ZarrOrigin::group);
        boolean isGroup = axes.isOme()
                || metadata.placement().isPresent()
                || group.isPresent()
                || !coordinates.all().isEmpty();
        String folder = isGroup ? name + "/" : "";
        ChunkWriter chunks = new ChunkWriter(shape, axes.all(), options);
        StoreDocuments documents = new StoreDocuments(version);
        coordinates.all().forEach(beside.andThen(documents::addCoordinate));
        JsonObject attributes = origin.map(from -> from.attributes().deepCopy()).orElseGet(JsonObject::new);
        if (!metadata.inFileUnits() && attributes.keySet().removeIf(SampleAttributes.UNIT_KEYS.asMatchPredicate())) {
            lose.accept(BandLegend.OUTDATED_VALUES);
        }
        origin.ifPresent(from -> SampleAttributes.removeOfOldBands(
                attributes, ZarrAxis.length(from.axes(), 'S'), shape, metadata, lose));
        SampleAttributes.putLegend(attributes, BandLegend.foreignTo(FileFormat.ZARR, shape, metadata, lose));
        map.putInto(attributes, axes.all());
        coordinates.links().asMap().forEach(attributes::add);
        List<String> names = axes.all().stream()
                .map(ZarrAxis::name)
                .filter(each -> !each.isEmpty())
                .toList();
        documents.putNames(attributes, names);
        SampleAttributes.putBands(attributes, shape, metadata, axes);
        JsonElement fill = SampleAttributes.putValues(attributes, shape.type(), metadata, version, axes.isOme(), lose);
        documents.addArray(
                folder,
                ElementType.of(ZarrType.of(shape.type())),
                axes.all().stream().mapToInt(ZarrAxis::length).toArray(),
                axes.all().stream().mapToInt(axis -> chunks.length(axis.role())).toArray(),
                fill,
                names,
                attributes);
        if (isGroup) {
            JsonObject said = group.map(JsonObject::deepCopy).orElseGet(JsonObject::new);
            if (axes.isOme()) {
                OmeImage.putInto(
                        said,
                        version,
                        axes.all(),
                        origin.map(ZarrOrigin::imageName).orElse(""),
                        OmeChannels.written(shape, metadata, axes, lose));
            }
            coordinates.groupLinks().asMap().forEach(said::add);
            documents.addGroup(said, origin.filter(ZarrOrigin::isConsolidated).isPresent());
        }
        boolean isScaled = axes.isOme()
                && !Double.isNaN(axes.all().get(ZarrAxis.find(axes.all(), 'X')).step());
        if (!isScaled
                && metadata.resolution()
                        .filter(dots -> dots.unit() != Resolution.Unit.NONE || dots.x() != dots.y())
                        .isPresent()) {
            lose.accept(Aspect.RESOLUTION.toString());
        }
        return new StorePlan(version, axes, chunks, folder, documents.printed());
    }

    /** To xarray it is the name of a variable, which no dimension may share. */
    private static String arrayName(Optional<ZarrOrigin> origin, StoreAxes axes) {
        return origin.map(ZarrOrigin::name)
                .filter(name -> !axes.isOme() && ZarrNode.isName(name))
                .filter(name ->
                        axes.all().stream().noneMatch(axis -> axis.name().equalsIgnoreCase(name)))
                .orElse(ARRAY);
    }

    String nameOf(int page, int band, int row, int column) {
        int[] place = ZarrAxis.placeOf(page, axes.all(), axes.order());
        place[ZarrAxis.find(axes.all(), 'X')] = column;
        place[ZarrAxis.find(axes.all(), 'Y')] = row;
        if (band > 0) {
            place[ZarrAxis.find(axes.all(), 'S')] = band;
        }
        return folder + ChunkKeys.written(version).of(place);
    }

    void writeDocuments(Sink sink) throws IOException {
        for (Map.Entry<String, String> document : documents.entrySet()) {
            sink.accept(document.getKey(), document.getValue().getBytes(StandardCharsets.UTF_8));
        }
    }
}
