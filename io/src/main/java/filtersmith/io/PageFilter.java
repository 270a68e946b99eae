package filtersmith.io;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.Sidecars;
import filtersmith.io.internal.filtering.MemoryScope;
import filtersmith.io.internal.filtering.OncePerPage;
import filtersmith.io.internal.filtering.PageRun;
import filtersmith.io.internal.filtering.Scope;
import filtersmith.io.internal.streaming.TileScope;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Filters a page as its metadata means it. It is immutable.
 *
 * <ul>
 *   <li>Every band is filtered. A filter that mixes channels gets a page of three or four bands as one C3 or C4 image.
 *   <li>No-data and transparent colours do not leak, as with {@link filtersmith.filters.MissingPixelsFilter}.
 *   <li>Results saturate at the white level.
 *   <li>Alpha, placement and scale follow a filter that moves the picture.
 *   <li>Metadata reaches the result, unless the filter outdates it.
 *   <li>Within {@link filtersmith.FrameSequence#next}, each band has a past of its own.
 *   <li>A user's own {@code ImageFilter} is called once for a page, so it may keep what it likes. Bands that go apart, no-data and
 *       tiles are refused for it, unless its calls are {@linkplain #withIndependentCalls independent}.
 * </ul>
 */
public final class PageFilter {
    /** Picks a filter for the images of a page. */
    @FunctionalInterface
    public interface Choice {
        /** Returns the filter for a variant. If it throws, the page may offer its samples in another layout. */
        ImageFilter filterFor(PixelType type, Layout layout);
    }

    private final Choice choice;
    private final AlphaRule alpha;
    private final boolean keepsWhite;
    private final boolean independent;

    private PageFilter(Choice choice, AlphaRule alpha, boolean keepsWhite, boolean independent) {
        this.choice = choice;
        this.alpha = alpha;
        this.keepsWhite = keepsWhite;
        this.independent = independent;
    }

    /** Returns a filter that keeps alpha. */
    public static PageFilter of(ImageFilter filter) {
        requireNonNull(filter, "filter");
        return choosing((type, layout) -> filter);
    }

    /** Returns the same for a filter that depends on the samples. */
    public static PageFilter choosing(Choice choice) {
        return new PageFilter(requireNonNull(choice, "choice"), AlphaRule.KEEP, true, false);
    }

    /** Returns this with another rule for alpha. */
    public PageFilter withAlpha(AlphaRule rule) {
        return new PageFilter(choice, requireNonNull(rule, "rule"), keepsWhite, independent);
    }

    /** Returns this for a filter that scales samples to their type's whole range, so that a white level ends with it. */
    public PageFilter withFullRange() {
        return new PageFilter(choice, alpha, false, independent);
    }

    /** Returns this for a user's own {@code ImageFilter} that keeps nothing. It may then be called for each band, and to learn what it does. */
    public PageFilter withIndependentCalls() {
        return new PageFilter(choice, alpha, keepsWhite, true);
    }

    /**
     * Returns a new page, which the caller closes.
     *
     * @throws IllegalArgumentException if the filter has no variant for the page
     */
    public Page apply(Page page) {
        return apply(page, note -> {});
    }

    /** Does the same, and gives a sentence for each thing that the result has lost or changed. */
    public Page apply(Page page, Consumer<String> notes) {
        return apply(List.of(page), notes);
    }

    /**
     * Does the same for a filter of several inputs. The result has the first page's metadata and alpha, and each page has
     * its own no-data value. A gray page serves every band of the others.
     *
     * @throws IllegalArgumentException also if the pages' sizes, types or bands do not go together
     */
    public Page apply(List<Page> pages, Consumer<String> notes) {
        return apply(pages, new MemoryScope(), notes);
    }

    /**
     * Does the same for pages of any size, tile by tile. It makes the passes that the result's metadata needs, which only no-data
     * and alpha do. The result's samples are computed as they are read or written, which may bring further notes, on any thread.
     *
     * @throws IllegalArgumentException also, before any sample is read, if a step needs more of an image at once than the budget holds
     */
    public Raster apply(List<Raster> pages, Streaming streaming, Consumer<String> notes) throws IOException {
        return FileProblem.checked(() -> {
            TileScope scope = new TileScope(streaming, streaming.answers());
            return new Raster(scope.rasterOf(apply(outlines(pages, scope), scope, notes)));
        });
    }

    /**
     * Returns whether pages should be filtered as rasters, or else are better read whole. It reads no sample.
     *
     * @param output the format that the result goes to
     * @throws ImageFileException if the format needs the whole result, and that is too large
     * @throws IllegalArgumentException if a step needs a whole image that is too large, or has no variant for the pages
     */
    public boolean streams(List<Raster> pages, Streaming streaming, FileFormat output) throws IOException {
        TileScope scope = new TileScope(streaming, Optional.empty());
        try (PageRun run = start(outlines(pages, scope), scope, note -> {})) {
            long in = (long) pages.stream()
                    .mapToDouble(page -> (double) page.shape().bytes())
                    .sum();
            List<Image> results;
            try {
                results = run.plainResults();
            } catch (TileScope.ReadsPixels unknown) {
                if (streaming.allowsWhole(in)) {
                    return false;
                }
                throw unknown;
            }
            long out = (long) results.stream()
                    .mapToDouble(image -> (double) image.width()
                            * image.height()
                            * image.layout().channels()
                            * image.type().bytes())
                    .sum();
            if (streaming.prefersWhole((long) ((double) in + (double) out))) {
                return false;
            }
            if (!output.streams() && !streaming.allowsWhole(out)) {
                throw new ImageFileException(
                        ImageFileException.Reason.UNUSABLE,
                        Streaming.needsWhole(output, results.get(0).size()),
                        null);
            }
            return canTile(run, streaming.allowsWhole(Math.max(in, out)));
        }
    }

    private static boolean canTile(PageRun run, boolean hasOtherWay) {
        try {
            run.check();
            return true;
        } catch (IllegalArgumentException needsWhole) {
            if (hasOtherWay) {
                return false;
            }
            throw needsWhole;
        }
    }

    private static List<Page> outlines(List<Raster> pages, TileScope scope) {
        return pages.stream().map(page -> scope.pageOf(page.host())).toList();
    }

    private Page apply(List<Page> pages, Scope scope, Consumer<String> notes) {
        try (PageRun run = start(pages, scope, notes)) {
            Metadata metadata = pages.get(0).metadata();
            return run.result(metadata.placement().isPresent()
                    || metadata.sidecars().filter(Sidecars::placesPicture).isPresent());
        }
    }

    /** Returns how the filter would move the first page, and runs nothing. */
    Movement movement(List<Page> pages) {
        try (PageRun run = start(pages, new MemoryScope(), note -> {})) {
            return run.movement();
        }
    }

    /** Returns whether a user's own filter would get the pages, and may keep things. It runs nothing. */
    boolean mayKeep(List<Page> pages) {
        try (PageRun run = start(pages, new MemoryScope(), note -> {})) {
            return run.mayKeep();
        }
    }

    private PageRun start(List<Page> pages, Scope scope, Consumer<String> notes) {
        if (pages.isEmpty()) {
            throw new IllegalArgumentException("A filter takes at least one page.");
        }
        Set<String> given = ConcurrentHashMap.newKeySet();
        AtomicBoolean called = new AtomicBoolean();
        Choice guarded =
                independent ? choice : (type, layout) -> OncePerPage.guarding(choice.filterFor(type, layout), called);
        return new PageRun(pages, guarded, alpha, keepsWhite, scope, note -> {
            if (given.add(note)) {
                notes.accept(note);
            }
        });
    }
}
