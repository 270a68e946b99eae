package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.io.FileFormat;
import filtersmith.io.Metadata;
import filtersmith.io.Movement;
import filtersmith.io.internal.BandLegend;
import filtersmith.io.internal.StackChannel;
import filtersmith.io.internal.StackTags;
import filtersmith.io.internal.moving.Placements;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a store said that only another store can hold. Its JSON is never changed.
 *
 * @param name what its group calls the array, or an empty text
 * @param attributes those of the array that no other part stands for
 * @param group the same of its group, if that was opened
 * @param fill the fill value, if that is no mark of missing samples
 * @param ome OME's attributes, if they describe the array
 */
record ZarrOrigin(
        int version,
        String name,
        List<ZarrAxis> axes,
        JsonObject attributes,
        Optional<JsonObject> group,
        Optional<JsonObject> ome,
        MapAttributes map,
        Coordinates coordinates,
        boolean isConsolidated,
        List<String> bandWords,
        OptionalDouble fill,
        int page)
        implements StackTags {

    static Optional<ZarrOrigin> of(Metadata metadata) {
        return metadata.formatTags().filter(ZarrOrigin.class::isInstance).map(ZarrOrigin.class::cast);
    }

    ZarrOrigin ofPage(int index) {
        return new ZarrOrigin(
                version, name, axes, attributes, group, ome, map, coordinates, isConsolidated, bandWords, fill, index);
    }

    JsonObject omero() {
        return Json.object(ome.orElseGet(JsonObject::new), "omero");
    }

    String imageName() {
        return ome.map(all -> Json.text(OmeImage.pyramid(all), "name")).orElse("");
    }

    @Override
    public FileFormat format() {
        return FileFormat.ZARR;
    }

    @Override
    public List<StackChannel> channels() {
        List<StackChannel> channels = OmeChannels.read(omero());
        return channels.size() == ZarrAxis.length(axes, 'C') ? channels : List.of();
    }

    @Override
    public List<String> names() {
        return Stream.concat(
                        channels().stream().limit(1).map(any -> "the names and colours of the channels"),
                        namesBeside(new JsonObject()).stream())
                .toList();
    }

    @Override
    public BandLegend legend() {
        int alpha = bandWords.indexOf("Alpha");
        // A page has its alpha last, wherever the store had it.
        return SampleAttributes.legend(
                attributes, alpha < 0 || alpha == bandWords.size() - 1 ? ZarrAxis.length(axes, 'S') : 0);
    }

    @Override
    public List<String> otherNames() {
        JsonObject carried = Json.of("scale_factor", 1, "add_offset", 0);
        SampleAttributes.putLegend(carried, legend());
        return namesBeside(carried);
    }

    private List<String> namesBeside(JsonObject carried) {
        List<String> names = new ArrayList<>();
        List<String> keys = Stream.concat(
                        group.stream(),
                        Stream.of(Json.only(
                                attributes, key -> !Json.get(carried, key).equals(attributes.get(key)))))
                .flatMap(all -> all.keySet().stream())
                .distinct()
                .toList();
        if (!keys.isEmpty()) {
            names.add("Zarr's attributes (" + FoundImage.listed(keys) + ")");
        }
        List<String> unplaced = coordinates.names().stream()
                .filter(each -> !map.read().containsKey(each))
                .toList();
        if (!unplaced.isEmpty()) {
            names.add(Coordinates.words(unplaced));
        }
        if (axes.stream().anyMatch(axis -> axis.offset() != 0)) {
            names.add("the origin of its coordinates");
        }
        if (!map.system().isEmpty() && map.code().isEmpty()) {
            names.add("the coordinate system, which has no single EPSG code");
        }
        return names;
    }

    /** Unknown attributes may name anyone. */
    @Override
    public ZarrOrigin stripped() {
        Optional<JsonObject> channels =
                ome.map(all -> Json.of("omero", Json.only(omero(), key -> key.matches("channels|rdefs"))));
        return new ZarrOrigin(
                version,
                name,
                axes,
                Json.only(attributes, SampleAttributes.UNIT_KEYS.asMatchPredicate()),
                group.map(all -> new JsonObject()),
                channels,
                map,
                coordinates.stripped(),
                isConsolidated,
                bandWords,
                fill,
                page);
    }

    /** The origin follows here. The scale follows in the page's {@link Axes} too, from which it is written. */
    @Override
    public ZarrOrigin moved(Movement movement, Consumer<String> lose) {
        List<ZarrAxis> moved = new ArrayList<>(axes);
        for (char role : new char[] {'X', 'Y'}) {
            ZarrAxis axis = axes.get(ZarrAxis.find(axes, role));
            double step = Double.isNaN(axis.step()) ? 1 : axis.step();
            if (movement.keepsDirections() && ome.isPresent()) {
                Affine back = Placements.betweenCentres(movement.toSource().orElseThrow());
                moved.set(
                        ZarrAxis.find(axes, role),
                        axis.scaled(
                                axis.step() * (role == 'X' ? back.xx() : back.yy()),
                                axis.offset() + step * (role == 'X' ? back.x0() : back.y0()),
                                axis.unit()));
            } else if (axis.offset() != 0) {
                moved.set(ZarrAxis.find(axes, role), axis.scaled(axis.step(), 0, axis.unit()));
                lose.accept("the origin of its coordinates");
            }
        }
        return new ZarrOrigin(
                version,
                name,
                moved,
                attributes,
                group,
                ome,
                map,
                coordinates.moved(movement, axes, map.read().keySet(), lose),
                isConsolidated,
                bandWords,
                fill,
                page);
    }
}
