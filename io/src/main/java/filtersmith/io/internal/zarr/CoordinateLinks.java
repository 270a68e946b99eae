package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attributes by which the CF conventions, and so xarray, make one array a coordinate of another. */
final class CoordinateLinks {
    static final String LISTED = "coordinates";
    static final String MAPPING = "grid_mapping";
    static final List<String> KEYS = List.of(LISTED, MAPPING, "bounds", "climatology");

    private CoordinateLinks() {}

    /** Returns the name of an array's grid mapping. xarray forgets to link rioxarray's once it is given an encoding. */
    static String mapping(JsonObject attributes) {
        return names(attributes, MAPPING).stream().findFirst().orElse("spatial_ref");
    }

    /** A grid mapping may have the form {@code crs: x y}. */
    static List<String> names(JsonObject attributes, String key) {
        return Pattern.compile("[\\s:]+")
                .splitAsStream(Json.text(attributes, key))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    static List<String> names(JsonObject attributes) {
        return KEYS.stream().flatMap(key -> names(attributes, key).stream()).toList();
    }

    /** Returns the arrays of a group that are no coordinates, and have two or more dimensions. */
    static Map<String, ZarrNode> images(Map<String, ZarrNode> arrays, JsonObject group) {
        Map<String, ZarrNode> all = new TreeMap<>(arrays);
        all.values().removeIf(array -> array.rank() < 2);
        Map<String, ZarrNode> images = new TreeMap<>(all);
        names(group).forEach(images::remove);
        arrays.values().forEach(array -> names(array.attributes()).forEach(images::remove));
        return images.isEmpty() ? all : images;
    }

    /** Returns the coordinates of an image, with those that they or the given attributes of the group name. */
    static Map<String, ZarrNode> follow(ZarrNode image, ZarrNode group, JsonObject said) throws IOException {
        Map<String, ZarrNode> found = new TreeMap<>();
        Set<String> linked = new LinkedHashSet<>(names(said));
        linked.add(mapping(image.attributes()));
        Deque<ZarrNode> waiting = new ArrayDeque<>(List.of(image));
        while (!waiting.isEmpty()) {
            ZarrNode next = waiting.remove();
            linked.addAll(names(next.attributes()));
            for (String name : Stream.concat(next.dimensionNames().stream(), linked.stream())
                    .toList()) {
                if (!found.containsKey(name) && ZarrNode.isEntry(name)) {
                    group.child(name)
                            .filter(array -> array.isArray() && (linked.contains(name) || array.rank() == 1))
                            .filter(array -> !array.header().equals(image.header())
                                    || !array.attributes().equals(image.attributes()))
                            .ifPresent(array -> {
                                found.put(name, array);
                                waiting.add(array);
                            });
                }
            }
            linked.clear();
        }
        return found;
    }

    /** Returns a copy whose links name only arrays that are there. */
    static JsonObject among(JsonObject attributes, Set<String> there) {
        JsonObject kept = attributes.deepCopy();
        for (String key : KEYS) {
            List<String> names = names(attributes, key);
            if (!there.containsAll(names)) {
                kept.remove(key);
                if (key.equals(LISTED)) {
                    list(kept, names.stream().filter(there::contains).toList());
                }
            }
        }
        return kept;
    }

    /** Adds to the coordinates that are listed. */
    static void list(JsonObject attributes, List<String> names) {
        if (!names.isEmpty()) {
            attributes.addProperty(
                    LISTED,
                    Stream.concat(names(attributes, LISTED).stream(), names.stream())
                            .distinct()
                            .collect(Collectors.joining(" ")));
        }
    }
}
