package filtersmith.io.internal.zarr;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.FileFormat;
import filtersmith.io.FileStorage;
import filtersmith.io.Metadata;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostRaster;
import filtersmith.io.internal.StackTags;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A store that many tasks write in its place. A marker lies in it from before the old store is removed until after the new one has its
 * metadata. It names the run, and what may lie beside it.
 */
public final class SharedStore implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final String run;
    private final StorePlan plan;

    private SharedStore(String name, String run, StorePlan plan) {
        this.name = name;
        this.run = run;
        this.plan = plan;
    }

    /** Takes a page that stands for all, whose samples are not read. */
    public static SharedStore begin(
            FileStorage storage, String name, HostRaster page, int pages, ZarrOptions options, Consumer<String> losses)
            throws IOException {
        Metadata metadata = Fitting.fitParts(page, FileFormat.ZARR, ZarrEncoder.HOLDS, losses)
                .metadata();
        Map<String, byte[]> coordinates = new LinkedHashMap<>();
        Set<String> lost = new LinkedHashSet<>();
        boolean inOrder = StackTags.of(metadata).map(StackTags::page).orElse(0) == 0;
        StorePlan plan = StorePlan.of(page.shape(), metadata, pages, inOrder, options, coordinates::put, lost::add);
        Fitting.nameLost(FileFormat.ZARR, lost, losses);
        StoreFolder store = new StoreFolder(storage, name);
        if (new StoreFolder(storage, "").has(store.path())) {
            throw OldStore.aFile();
        }
        OldStore.checkReplaceable(store, store.above());
        List<String> old = store.list().stream()
                .filter(entry -> !entry.equals(StoreFolder.UNFINISHED))
                .toList();
        String run = "This store is being written, or that was interrupted. Run " + UUID.randomUUID();
        String marker = Stream.of(
                        List.of(run),
                        old,
                        coordinates.keySet().stream()
                                .map(file -> file.replaceFirst("/.*", ""))
                                .toList())
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"));
        store.write(StoreFolder.UNFINISHED, marker.getBytes(StandardCharsets.UTF_8));
        remove(store, old);
        for (Map.Entry<String, byte[]> chunk : coordinates.entrySet()) {
            store.write(chunk.getKey(), chunk.getValue());
        }
        return new SharedStore(name, run, plan);
    }

    /** Metadata goes first, since other programs take an array that has lost chunks for whole. */
    private static void remove(StoreFolder store, List<String> entries) throws IOException {
        for (String document : ZarrNode.DOCUMENTS) {
            if (entries.contains(document)) {
                store.delete(document);
            }
        }
        for (String entry : entries) {
            if (StoreFolder.isPlain(entry)
                    && !entry.contains(".")
                    && store.child(entry).isStore()) {
                remove(store.child(entry), store.child(entry).list());
            }
            store.delete(entry);
        }
    }

    public Size cell() {
        return plan.chunks().cell();
    }

    /** Does nothing once the store is finished. */
    public void write(FileStorage storage, int page, HostRaster samples, Region area) throws IOException {
        StoreFolder store = new StoreFolder(storage, name);
        if (isOpen(store)) {
            plan.chunks()
                    .write(
                            samples,
                            area,
                            (band, row, column, chunk) -> store.write(plan.nameOf(page, band, row, column), chunk));
        }
    }

    public void commit(FileStorage storage) throws IOException {
        StoreFolder store = new StoreFolder(storage, name);
        if (isOpen(store)) {
            checkChunks(store);
            plan.writeDocuments(store::write);
            store.delete(StoreFolder.UNFINISHED);
        }
    }

    private boolean isOpen(StoreFolder store) throws IOException {
        Optional<String> marker = store.text(StoreFolder.UNFINISHED);
        if (marker.isPresent() ? !marker.get().startsWith(run) : !store.isStore()) {
            throw new FileProblem("The store " + name + " has been removed, or begun again by another run.");
        }
        return marker.isPresent();
    }

    /** One folder after another is listed, which costs far less than opening every chunk. */
    private void checkChunks(StoreFolder store) throws IOException {
        Map<String, Set<String>> listed = new HashMap<>();
        for (int page = 0; page < plan.axes().pages(); page++) {
            int index = page;
            plan.chunks().forEachPlace((band, row, column, none) -> {
                String file = plan.nameOf(index, band, row, column);
                String folder = file.substring(0, file.lastIndexOf('/'));
                Set<String> there = listed.get(folder);
                if (there == null) {
                    there = Set.copyOf(store.child(folder).list());
                    listed.clear();
                    listed.put(folder, there);
                }
                if (!there.contains(file.substring(folder.length() + 1))) {
                    throw new FileProblem("The store " + name + " lacks its chunk " + file
                            + ". Write every region before the commit.");
                }
            });
        }
    }
}
