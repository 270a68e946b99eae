package filtersmith.io.internal.zarr;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.FileFormat;
import filtersmith.io.FileStorage;
import filtersmith.io.Metadata;
import filtersmith.io.PageShape;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Fitting;
import filtersmith.io.internal.HostRaster;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A store that many tasks write. They write in its place, since an object store renames by copying, or beside it if an older store is there.
 * A marker lies among their chunks until the new store has its metadata. It names the run, and what may lie beside it.
 */
public final class SharedStore implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    /** The folder that the tasks write. */
    private final String draft;

    private final String run;
    private final StorePlan plan;
    private final @Nullable Double noData;

    private SharedStore(String name, String draft, String run, StorePlan plan, @Nullable Double noData) {
        this.name = name;
        this.draft = draft;
        this.run = run;
        this.plan = plan;
        this.noData = noData;
    }

    /**
     * Takes pages whose samples are not read.
     *
     * @param survey gives their {@link CommonNoData#validValues}, if it is asked
     */
    public static SharedStore begin(
            FileStorage storage,
            String name,
            List<HostRaster> given,
            FileProblem.Work<BitSet> survey,
            ZarrOptions options,
            Consumer<String> losses)
            throws IOException {
        Set<String> lost = new LinkedHashSet<>();
        List<Metadata> fitted = given.stream()
                .map(page -> Fitting.fitParts(page, FileFormat.ZARR, ZarrEncoder.HOLDS, losses, lost)
                        .metadata())
                .toList();
        StorePages pages = new StorePages(fitted.get(0), lost::add);
        fitted.forEach(pages::add);
        PageShape shape = given.get(0).shape();
        OptionalDouble common = CommonNoData.choose(pages.marks(), shape.type(), survey, losses);
        Metadata metadata = pages.metadata(common);
        List<Coordinate> coordinates = new ArrayList<>();
        StorePlan plan =
                StorePlan.of(shape, metadata, pages.count(), pages.inOrder(), options, coordinates::add, lost::add);
        Fitting.nameLost(FileFormat.ZARR, lost, losses);
        StoreFolder target = replaceable(new StoreFolder(storage, name));
        StoreFolder store = hasMetadata(target) ? beside(target) : target;
        List<String> old = store.list().stream()
                .filter(entry -> !entry.equals(StoreFolder.UNFINISHED))
                .toList();
        String run = "This store is being written, or that was interrupted. Run " + UUID.randomUUID();
        String marker = Stream.of(
                        List.of(run, plan.folder().replace("/", "")),
                        old,
                        coordinates.stream().map(Coordinate::name).toList())
                .flatMap(List::stream)
                .collect(Collectors.joining("\n"));
        store.write(StoreFolder.UNFINISHED, marker.getBytes(StandardCharsets.UTF_8));
        remove(store, old);
        for (Coordinate coordinate : coordinates) {
            coordinate.writeChunks(plan.version(), store::write);
        }
        return new SharedStore(
                target.path(), store.path(), run, plan, common.isPresent() ? common.getAsDouble() : null);
    }

    private static StoreFolder replaceable(StoreFolder store) throws IOException {
        if (new StoreFolder(store.storage(), "").has(store.path())) {
            throw OldStore.aFile();
        }
        OldStore.checkReplaceable(store, store.above());
        return store;
    }

    /** A twin task that outlived the last commit may have left chunks there, with no marker. */
    private static StoreFolder beside(StoreFolder target) throws IOException {
        StoreFolder draft = sibling(target, ".%s.unfinished");
        return draft.isFolder() && !draft.isStore() && OldStore.holdsOnlyChunks(draft, target.list())
                ? draft
                : replaceable(draft);
    }

    private static boolean hasMetadata(StoreFolder store) throws IOException {
        return store.isStore() && !store.has(StoreFolder.UNFINISHED);
    }

    private static StoreFolder sibling(StoreFolder store, String pattern) {
        String last = store.path().substring(store.path().lastIndexOf('/') + 1);
        return new StoreFolder(store.storage(), store.above().nameOf(pattern.formatted(last)));
    }

    /** Metadata goes first, since other programs take an array that has lost chunks for whole. */
    private static void remove(StoreFolder store, List<String> entries) throws IOException {
        for (String document : ZarrNode.DOCUMENTS) {
            if (entries.contains(document)) {
                store.delete(document);
            }
        }
        for (String entry : entries) {
            if ((ZarrNode.isName(entry) || entry.equals(StorePlan.ARRAY))
                    && !entry.startsWith("c.")
                    && store.child(entry).isStore()) {
                remove(store.child(entry), store.child(entry).list());
            }
            store.delete(entry);
        }
    }

    public Size cell() {
        return plan.chunks().cell();
    }

    /** Does nothing once a store of this name is finished. */
    public void write(FileStorage storage, int page, HostRaster samples, Region area) throws IOException {
        StoreFolder store = new StoreFolder(storage, draft);
        HostRaster marked =
                CommonNoData.marked(samples, noData == null ? OptionalDouble.empty() : OptionalDouble.of(noData));
        if (takesChunks(store)) {
            // A task may outlive its job, and must then leave the next run's chunks alone.
            plan.chunks().write(marked, area, (band, row, column, chunk) -> {
                if (takesChunks(store)) {
                    store.write(plan.nameOf(page, band, row, column), chunk);
                }
            });
        }
    }

    private boolean takesChunks(StoreFolder store) throws IOException {
        if (isOpen(store)) {
            return true;
        }
        if (store.has(StoreFolder.UNFINISHED) || !new StoreFolder(store.storage(), name).isStore()) {
            throw notOpen();
        }
        return false;
    }

    public void commit(FileStorage storage) throws IOException {
        StoreFolder store = new StoreFolder(storage, draft);
        if (!isOpen(store)) {
            throw notOpen();
        }
        checkChunks(store);
        if (draft.equals(name)) {
            finish(store);
        } else {
            replace(replaceable(new StoreFolder(storage, name)));
        }
    }

    /** The metadata comes after the move, which may be a copy that stops halfway. The old store's name is one that a user sees. */
    private void replace(StoreFolder target) throws IOException {
        FileStorage storage = target.storage();
        String old = sibling(target, "%s.replaced-" + UUID.randomUUID()).path();
        boolean replaces = target.isFolder();
        if (replaces) {
            storage.move(name, old);
        } else {
            storage.delete(name);
        }
        try {
            storage.move(draft, name);
            finish(target);
        } catch (IOException | RuntimeException failed) {
            if (replaces) {
                if (isOpen(target)) {
                    storage.delete(name);
                }
                storage.move(old, name);
            }
            throw failed;
        }
        storage.delete(old);
    }

    private void finish(StoreFolder store) throws IOException {
        plan.writeDocuments(store::write);
        store.delete(StoreFolder.UNFINISHED);
    }

    private boolean isOpen(StoreFolder store) throws IOException {
        return store.text(StoreFolder.UNFINISHED)
                .filter(marker -> marker.startsWith(run))
                .isPresent();
    }

    private FileProblem notOpen() {
        return new FileProblem("The store " + name + " has been committed, removed, or begun again by another run.");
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
