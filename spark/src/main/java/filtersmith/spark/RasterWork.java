package filtersmith.spark;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PartialMeasurements;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.TiledFilter;
import filtersmith.TiledGraph;
import filtersmith.TiledRun;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Raster;
import filtersmith.io.RasterPlan;
import filtersmith.io.Streaming;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What is done to one page of each input. Every machine that is given the same answers comes to the same stage. */
interface RasterWork<T> extends Serializable {
    /** Takes the answers to the passes so far, and reads no sample. */
    Stage<T> plan(List<Raster> pages, Streaming streaming, List<byte[]> answers, Consumer<String> notes)
            throws IOException;

    /** A pass over the samples that is still to be made, or else the result. */
    interface Stage<T> extends Closeable {
        Optional<Size> pass();

        byte[] answer(Region part) throws IOException;

        byte[] merge(byte[] one, byte[] other);

        T result() throws IOException;
    }

    /** The way to a filtered page. */
    record Filtering(RasterPlan plan, UnaryOperator<Metadata> kept) implements Stage<Raster> {
        @Override
        public Optional<Size> pass() {
            return plan.pass();
        }

        @Override
        public byte[] answer(Region part) throws IOException {
            return plan.answer(part);
        }

        @Override
        public byte[] merge(byte[] one, byte[] other) {
            return plan.merge(one, other);
        }

        @Override
        public Raster result() {
            return plan.result().with(kept.apply(plan.result().metadata()));
        }

        @Override
        public void close() {}
    }

    /** The way to a graph's measurements. */
    record Measuring<O>(TiledRun<O> run) implements Stage<O> {
        /** The graph gets the images of all pages, in their order. */
        static <O> Measuring<O> of(
                Graph<List<Image>, O> graph, List<Raster> pages, Streaming streaming, List<byte[]> answers)
                throws IOException {
            Device device = streaming.device();
            List<Image> outlines = new ArrayList<>();
            List<TiledFilter.Source> sources = new ArrayList<>();
            for (Raster page : pages) {
                List<Image> own = page.outline(device).images();
                outlines.addAll(own);
                for (int chosen : IntStream.range(0, own.size()).toArray()) {
                    sources.add((x, y, part) -> {
                        try (Page read = page.read(new Region(x, y, part.width(), part.height()), part.device())) {
                            read.images().get(chosen).copyTo(part);
                        }
                    });
                }
            }
            // The other half is for what the sources read.
            TiledRun<O> run = TiledGraph.of(graph, List.of(device))
                    .withBudget(streaming.budget() / 2)
                    .open(outlines, sources);
            answers.forEach(answer -> run.learn(PartialMeasurements.fromBytes(answer)));
            return new Measuring<>(run);
        }

        @Override
        public Optional<Size> pass() {
            return run.nextPass();
        }

        @Override
        public byte[] answer(Region part) throws IOException {
            return run.measure(part).toBytes();
        }

        @Override
        public byte[] merge(byte[] one, byte[] other) {
            return PartialMeasurements.fromBytes(one)
                    .merge(PartialMeasurements.fromBytes(other))
                    .toBytes();
        }

        @Override
        public O result() throws IOException {
            return run.results();
        }

        @Override
        public void close() {
            run.close();
        }
    }
}
