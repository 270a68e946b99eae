package filtersmith.io.internal.tiff;

import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a file's pages. Overviews, thumbnails and masks are none, and one directory may hold many. */
final class PageFinder {
    private static final int MAX_PAGES = 1_000_000;
    private static final int OVERVIEW = 1;
    private static final int OLD_OVERVIEW = 2;
    static final String OVERVIEWS = "overviews and thumbnails, which filtering outdates";

    /** The tags that tell what a directory holds are no longer than this. */
    private static final int BRIEF_BYTES = 8;

    private final TiffInput in;
    private final Findings findings;
    private final List<PagePlace> pages = new ArrayList<>();
    private TagDirectory lastPage = new TagDirectory();

    private PageFinder(TiffInput in, Findings findings) {
        this.in = in;
        this.findings = findings;
    }

    /** Takes the first directory, with all its tags. */
    static List<PagePlace> find(TiffInput in, TagDirectory first, Findings findings) throws IOException {
        if (first.has(Tags.DNG_VERSION)) {
            throw Photometry.cameraRaw();
        }
        PageFinder finder = new PageFinder(in, findings);
        // Aperio's slides do not mark the levels of their pyramids.
        finder.followChain(first.text(Tags.DESCRIPTION).startsWith("Aperio "));
        if (finder.pages.isEmpty()) {
            finder.lookBelowThumbnail(first);
        }
        finder.addContiguous(first);
        return finder.pages;
    }

    private void followChain(boolean onlyFirst) throws IOException {
        Set<Long> visited = new HashSet<>();
        for (long offset = in.first(); offset != 0 && visited.add(offset); ) {
            checkCount(visited.size());
            TiffInput.Link link = in.link(offset, BRIEF_BYTES);
            TagDirectory tags = link.tags();
            if (onlyFirst && !pages.isEmpty()) {
                findings.skip(SlidePictures.wordsFor(in.directory(offset).text(Tags.DESCRIPTION))
                        .orElse(OVERVIEWS));
            } else if (isOverview(tags)) {
                findings.skip(OVERVIEWS);
            } else if ((tags.integer(Tags.SUBFILE_TYPE, 0) & BlockWriter.MASK_PAGE) != 0 && !pages.isEmpty()) {
                addMask(tags, offset);
            } else {
                add(tags, visited.size() - 1, offset);
            }
            offset = link.next();
        }
    }

    private static boolean isOverview(TagDirectory tags) {
        return (tags.integer(Tags.SUBFILE_TYPE, 0) & OVERVIEW) != 0
                || tags.integer(Tags.OLD_SUBFILE_TYPE, 0) == OLD_OVERVIEW;
    }

    private void add(TagDirectory tags, int link, long offset) {
        int depth = Math.max(1, tags.integer(Tags.DEPTH, 1));
        checkCount((long) pages.size() + depth);
        for (int slice = 0; slice < depth; slice++) {
            pages.add(new PagePlace(pages.size(), link, offset, slice, false, 0, PagePlace.Outline.of(tags)));
        }
        lastPage = tags;
    }

    private void addMask(TagDirectory mask, long offset) {
        PagePlace page = pages.get(pages.size() - 1);
        boolean fits =
                Stream.of(Tags.WIDTH, Tags.HEIGHT).allMatch(tag -> mask.integer(tag, 0) == lastPage.integer(tag, 0));
        if (fits && page.mask() == 0 && page.slice() == 0) {
            pages.set(page.number(), page.withMask(offset));
        } else {
            findings.skip("a mask that fits no page");
        }
    }

    /** Cameras and scanners put a thumbnail first, and the picture in a directory below it. */
    private void lookBelowThumbnail(TagDirectory first) throws IOException {
        for (double offset : first.numbers(Tags.SUB_DIRECTORIES)) {
            TagDirectory tags = in.link((long) offset, BRIEF_BYTES).tags();
            if (!isOverview(tags)) {
                add(tags, -1, (long) offset);
                return;
            }
        }
        add(first, 0, in.first());
    }

    /** ImageJ, MetaMorph and tifffile may describe only the first slice of a stack, and ImageJ must beyond 4 GiB. */
    private void addContiguous(TagDirectory first) throws IOException {
        String description = first.text(Tags.DESCRIPTION);
        long claimed = ImageJStack.matches(description)
                ? ImageJStack.images(description)
                : first.field(Tags.METAMORPH_PLANES).map(TiffField::count).orElse(ArrayShape.truncatedPages(first));
        if (claimed <= pages.size() || pages.get(0).link() != 0) {
            return;
        }
        BlockReader page = new BlockReader(in, first);
        double start = start(first);
        double end = start + (double) claimed * page.plainBytes();
        // A program that splits or rewrites a stack leaves its description as it was.
        boolean rewritten = page.compression() != Compression.NONE
                || first.has(Tags.TILE_WIDTH)
                || (in.first() > start && in.first() < end)
                || (pages.size() > 1 && start(in.directory(pages.get(1).directory())) != start + page.plainBytes())
                || (double) in.length() <= start + page.plainBytes() + 1;
        if (rewritten) {
            findings.note("Its description speaks of " + claimed + " slices, but it holds " + pages.size() + ".");
            return;
        }
        in.checkInside((long) start, end - start);
        checkCount(claimed);
        pages.clear();
        for (int slice = 0; slice < claimed; slice++) {
            pages.add(new PagePlace(slice, 0, in.first(), slice, true, 0, PagePlace.Outline.of(first)));
        }
    }

    private static double start(TagDirectory page) {
        return page.numbers(Tags.STRIP_OFFSETS, 0)[0];
    }

    private static void checkCount(long count) {
        if (count > MAX_PAGES) {
            throw new FileProblem("It has more than the limit of 1,000,000 pages. Split it into several files.");
        }
    }
}
