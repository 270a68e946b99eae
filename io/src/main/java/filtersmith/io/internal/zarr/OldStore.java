package filtersmith.io.internal.zarr;

import filtersmith.io.FileStorage;
import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides whether what has an output's name may be replaced. It may if it is one image's store, and holds nothing else. */
public final class OldStore {
    private static final Pattern CHUNK = Pattern.compile("c|(c\\.)?\\d++(\\.\\d++)*+");

    /** What writers and file managers leave behind. */
    private static final Pattern LITTER = Pattern.compile("\\.filtersmith-.*\\.tmp|\\..*\\.crc|\\.DS_Store");

    private OldStore() {}

    public static void checkReplaceable(Path name) throws IOException {
        FileStorage above = FileStorage.of(name.resolveSibling(""));
        if (Files.exists(name) && !Files.isDirectory(name)) {
            throw aFile();
        }
        checkReplaceable(new StoreFolder(FileStorage.of(name), ""), new StoreFolder(above, ""));
    }

    static FileProblem aFile() {
        return new FileProblem(
                "A file has this name, and a Zarr store is a folder. Move it away, or write to another name.");
    }

    static void checkReplaceable(StoreFolder store, StoreFolder above) throws IOException {
        List<String> entries = entries(store);
        if (store.list().stream().allMatch(LITTER.asMatchPredicate())) {
            return;
        }
        if (above.isStore()) {
            throw refusal("It is a part of another Zarr store, which may describe it");
        }
        Optional<String> unfinished = store.text(StoreFolder.UNFINISHED);
        if (unfinished.isPresent()) {
            Set<String> own = unfinished.get().lines().collect(Collectors.toSet());
            refuseAny(entries.stream()
                    .filter(entry -> !own.contains(entry)
                            && !CHUNK.matcher(entry).matches()
                            && !entry.equals(StoreFolder.UNFINISHED))
                    .toList());
            return;
        }
        ZarrNode root = ZarrNode.at(store).orElseThrow(() -> refusal("A folder that is no Zarr store has this name"));
        if (root.isArray()) {
            checkChunks(store, "", root.rank());
            return;
        }
        Map<String, ZarrNode> arrays = new LinkedHashMap<>();
        for (String entry : entries) {
            if (StoreFolder.isPlain(entry)) {
                root.child(entry).filter(ZarrNode::isArray).ifPresent(array -> arrays.put(entry, array));
            }
        }
        Set<String> image = new HashSet<>();
        Optional<Map.Entry<String, ZarrNode>> first =
                CoordinateLinks.images(arrays, root.attributes()).entrySet().stream()
                        .findFirst();
        if (first.isPresent()) {
            image.add(first.get().getKey());
            image.addAll(CoordinateLinks.follow(first.get().getValue(), root, root.attributes())
                    .keySet());
        }
        refuseAny(entries.stream().filter(entry -> !image.contains(entry)).toList());
        for (Map.Entry<String, ZarrNode> array : arrays.entrySet()) {
            checkChunks(
                    array.getValue().folder(),
                    array.getKey() + "/",
                    array.getValue().rank());
        }
    }

    /** Takes the names that the folder of the chunks may have. */
    static boolean holdsOnlyChunks(StoreFolder folder, List<String> arrays) throws IOException {
        return entries(folder).stream()
                .allMatch(
                        entry -> arrays.contains(entry) || CHUNK.matcher(entry).matches());
    }

    private static List<String> entries(StoreFolder folder) throws IOException {
        return folder.list().stream()
                .filter(entry -> !ZarrNode.DOCUMENTS.contains(entry)
                        && !LITTER.matcher(entry).matches())
                .sorted()
                .toList();
    }

    /** Takes how many numbers the chunks' names still lack. */
    private static void checkChunks(StoreFolder folder, String path, int numbers) throws IOException {
        List<String> entries = entries(folder);
        refuseAny(entries.stream()
                .filter(entry -> !CHUNK.matcher(entry).matches())
                .map(entry -> path + entry)
                .toList());
        for (String entry : entries) {
            if (entry.equals("c") || (numbers > 1 && !entry.contains("."))) {
                checkChunks(folder.child(entry), path + entry + "/", entry.equals("c") ? numbers : numbers - 1);
            }
        }
    }

    private static void refuseAny(List<String> others) {
        if (!others.isEmpty()) {
            throw refusal("The store of this name holds more than one image, so " + FoundImage.listed(others)
                    + " would be lost");
        }
    }

    private static FileProblem refusal(String reason) {
        return new FileProblem(reason + ". Nothing was changed. Move it away, or write to another name.");
    }
}
