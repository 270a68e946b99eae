package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.io.ImageFileException;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The image of a store.
 *
 * @param arrays one, or one for each band
 * @param group the one that describes it
 * @param path what that group calls the array
 * @param wasNamed whether the array itself was opened, so that the rest of its group is not asked for
 */
record FoundImage(List<ZarrNode> arrays, Optional<ZarrNode> group, String path, boolean wasNamed) {
    private static final int DEEPEST = 4;
    private static final int MOST_ENTRIES = 2000;
    private static final int MOST_NAMED = 5;

    /** Takes the folder above too, whose group may describe an array. */
    static FoundImage in(StoreFolder folder, Optional<StoreFolder> above, String name, Findings findings)
            throws IOException {
        if (folder.has(StoreFolder.UNFINISHED)) {
            throw new FileProblem(
                    "The Zarr store is unfinished: it is being written, or that was interrupted. Write it again.");
        }
        ZarrNode node = ZarrNode.at(folder)
                .orElseThrow(() -> new FileProblem(
                        ImageFileException.Reason.UNKNOWN_FORMAT,
                        "This folder is no Zarr store: it has no zarr.json, .zarray or .zgroup."));
        if (!node.isArray()) {
            return inGroup(node, "", findings);
        }
        Optional<ZarrNode> group = above.isPresent() ? ZarrNode.at(above.get()) : Optional.empty();
        return new FoundImage(List.of(node), group.filter(found -> !found.isArray()), name, true);
    }

    private static FoundImage inGroup(ZarrNode group, String prefix, Findings findings) throws IOException {
        List<String> levels = OmeImage.levels(group.attributes());
        if (!levels.isEmpty()) {
            ZarrNode full = group.child(levels.get(0))
                    .filter(ZarrNode::isArray)
                    .orElseThrow(() -> StoreFolder.damaged(
                            "the array " + Json.quoted(levels.get(0)) + " of its full resolution is missing"));
            return new FoundImage(List.of(full), Optional.of(group), levels.get(0), false);
        }
        List<String> entries = group.entries();
        if (entries.size() > MOST_ENTRIES || prefix.split("/", -1).length > DEEPEST) {
            throw notOne(prefix, entries);
        }
        Map<String, ZarrNode> allArrays = new TreeMap<>();
        Map<String, ZarrNode> groups = new TreeMap<>();
        for (String entry : entries) {
            group.child(entry).ifPresent(node -> (node.isArray() ? allArrays : groups).put(entry, node));
        }
        Map<String, ZarrNode> arrays = CoordinateLinks.images(allArrays, group.attributes());
        List<ZarrNode> bands = IntStream.rangeClosed(1, arrays.size())
                .mapToObj(band -> arrays.get("Band" + band))
                .filter(Objects::nonNull)
                .toList();
        if (arrays.size() > 1 && bands.size() == arrays.size()) {
            return new FoundImage(bands, Optional.of(group), "Band1", false);
        }
        if (arrays.size() == 1) {
            return new FoundImage(
                    List.copyOf(arrays.values()),
                    Optional.of(group),
                    arrays.keySet().iterator().next(),
                    false);
        }
        boolean isSeries = OmeImage.of(group.attributes()).has("bioformats2raw.layout");
        String first = isSeries && groups.containsKey("0")
                ? "0"
                : groups.size() == 1 ? groups.keySet().iterator().next() : "";
        ZarrNode next = groups.get(first);
        if (!arrays.isEmpty() || next == null) {
            throw notOne(prefix, List.copyOf(arrays.isEmpty() ? groups.keySet() : arrays.keySet()));
        }
        skip(entries.stream().filter(entry -> !entry.equals(first)).toList(), findings);
        if (!isSeries && !group.attributes().isEmpty()) {
            findings.skip("the attributes of the groups above the image");
        }
        return inGroup(next, prefix + first + "/", findings);
    }

    private static FileProblem notOne(String prefix, List<String> names) {
        return new FileProblem(
                names.isEmpty()
                        ? "The Zarr group holds no array of two or more dimensions."
                        : "The Zarr group holds " + listed(names) + ". Name one image, by adding a path such as /"
                                + prefix + names.get(0) + ".");
    }

    static String listed(List<String> names) {
        return names.stream().limit(MOST_NAMED).map(Json::quoted).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }

    JsonObject groupAttributes() {
        return group.map(ZarrNode::attributes).orElseGet(JsonObject::new);
    }

    /** Returns an array that lies beside the image. */
    Optional<ZarrNode> neighbour(String name) throws IOException {
        return group.isPresent() && StoreFolder.isPlain(name)
                ? group.get().child(name).filter(ZarrNode::isArray)
                : Optional.empty();
    }

    /** Names what the group holds beside the image and the entries that were read with it. */
    void skipRest(Set<String> read, Findings findings) throws IOException {
        if (wasNamed || group.isEmpty()) {
            return;
        }
        List<String> rest = new ArrayList<>(group.get().entries());
        List<String> levels = OmeImage.levels(groupAttributes());
        if (levels.size() > 1) {
            findings.skip("the lower levels of its pyramid");
        }
        rest.removeAll(Stream.concat(levels.stream(), Stream.of(path))
                .map(level -> level.replaceFirst("/.*", ""))
                .collect(Collectors.toSet()));
        rest.removeIf(entry -> read.contains(entry) || (arrays.size() > 1 && entry.matches("Band\\d+")));
        skip(rest, findings);
    }

    private static void skip(List<String> entries, Findings findings) {
        List<String> rest = new ArrayList<>(entries);
        if (rest.remove("labels")) {
            findings.skip("its labels");
        }
        if (rest.remove("OME")) {
            findings.skip("its OME-XML");
        }
        if (!rest.isEmpty()) {
            findings.skip("the rest of its group (" + listed(rest) + ")");
        }
    }
}
