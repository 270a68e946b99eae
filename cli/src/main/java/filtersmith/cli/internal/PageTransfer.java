package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.RasterSteps;
import filtersmith.io.FileFormat;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The part of a {@link Transfer} that chooses and filters the pages of an input that is no video. */
record PageTransfer(
        FurtherInputs further,
        Transfer.Target target,
        Pipeline pipeline,
        Timelines timelines,
        FileOptions options,
        Streaming streaming,
        Consumer<String> notices) {

    /** Returns the chosen pages, which are filtered as they are asked for. */
    Outgoing.Results chosenOf(PageReader reader) throws IOException {
        boolean holdsAll =
                target.format().holdsSeveral() || (reader.isAnimation() && target.format() == FileFormat.PNG);
        boolean asStill = reader.isAnimation() && options.page == null && !holdsAll;
        Iterator<Integer> chosen =
                choosePages(asStill ? 1 : reader.count(), holdsAll).iterator();
        if (options.page == null && target.format() == FileFormat.ZARR) {
            reader.checkPagesAlike();
        }
        if (options.page != null) {
            timelines.catchUp(
                    reader,
                    options.page - 1,
                    pipeline.device(),
                    (page, index) -> filtered(page, index).close());
        }
        return () -> {
            if (!chosen.hasNext()) {
                if (options.page == null && !asStill) {
                    further.checkEnded();
                }
                return Optional.empty();
            }
            int index = chosen.next();
            return Optional.of(
                    asStill
                            ? new Outgoing(filtered(reader.readStill(pipeline.device()), index))
                            : filtered(reader.raster(index), index));
        };
    }

    private IntStream choosePages(int count, boolean holdsAll) {
        Integer page = options.page;
        if (page != null && page > count) {
            throw new Failure("It has no page " + page + ". The last is " + count + ".");
        }
        if (page == null && count > 1 && !holdsAll) {
            throw new Failure("It has " + count + " pages, but " + target.format()
                    + " holds one. Write a .tif file, or give --page.");
        }
        target.replacement().checkPages(page == null ? count : 1, count);
        return page == null ? IntStream.range(0, count) : IntStream.of(page - 1);
    }

    private Outgoing filtered(Raster stored, int index) throws IOException {
        // A single picture has no timing to lose.
        Raster page =
                options.page == null ? stored : stored.with(stored.metadata().withAnimation(null));
        Device device = pipeline.device();
        RasterSteps steps = new RasterSteps(pipeline, streaming);
        List<Raster> all = further.beside(page, index);
        if (!steps.suit(all, target.format())) {
            return new Outgoing(filtered(page.read(device), index));
        }
        Raster result = steps.apply(all, notices);
        return target.format().streams()
                ? new Outgoing(result.outline(device), Optional.of(result))
                : new Outgoing(result.read(device));
    }

    private Page filtered(Page page, int index) throws IOException {
        return timelines.next(page, index, () -> pipeline.apply(page, further.pagesFor(index), notices));
    }
}
