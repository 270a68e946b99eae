package filtersmith.spark;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.FileStorage;
import filtersmith.io.PageShape;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrDraft;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** One run over a raster's pages: a Spark job for each pass that the work needs, and one that writes. */
final class RasterJob<T> {
    /** A pass brings this many answers to the driver. It is ten waves of tasks on a hundred machines. */
    private static final int MOST_TASKS = 1024;

    /** A halo of 16 pixels adds under 2% to a part of this size. */
    private static final int USUAL_SIDE = 4096;

    private static final long LEAST_BUDGET = 1 << 20;

    /** What a task needs to come to the driver's stage. */
    record Setting(
            Cluster cluster,
            List<Path> inputs,
            @Nullable Integer page,
            @Nullable Size part,
            @Nullable Long budget) implements Serializable {
        /** The tasks that run at once share half of their heap. */
        Streaming streaming(Device device, int tasks) {
            return Streaming.on(device)
                    .withBudget(
                            budget != null
                                    ? budget
                                    : Math.max(
                                            LEAST_BUDGET, Runtime.getRuntime().maxMemory() / 2 / tasks));
        }
    }

    private interface SliceWork<T> extends Serializable {
        List<byte[]> run(RasterWork.Stage<T> stage, RasterSlice slice) throws IOException;
    }

    private interface PageVisit<T> {
        void visit(int page, RasterWork.Stage<T> stage, Size chunk) throws IOException;
    }

    private final JavaSparkContext spark;
    private final Setting setting;
    private final RasterWork<T> work;
    private final Map<Integer, List<byte[]>> answers = new TreeMap<>();
    private final Map<String, Integer> devices = new TreeMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    RasterJob(JavaSparkContext spark, Setting setting, RasterWork<T> work) throws IOException {
        this.spark = spark;
        this.setting = setting;
        this.work = work;
        try (RasterInputs inputs = RasterInputs.open(setting.cluster, setting.inputs)) {
            Integer page = setting.page;
            if (page != null && page > inputs.count()) {
                throw new IllegalArgumentException(
                        setting.inputs.get(0) + " has no page " + page + ". The last is " + inputs.count() + ".");
            }
            (page == null ? IntStream.range(0, inputs.count()) : IntStream.of(page - 1))
                    .forEach(index -> answers.put(index, new ArrayList<>()));
        }
    }

    int pages() {
        return answers.size();
    }

    /** Returns the result of the only page. */
    RasterOutcome<T> measure() throws IOException {
        if (pages() > 1) {
            throw new IllegalArgumentException(
                    setting.inputs.get(0) + " has " + pages() + " pages. Choose one with withPage.");
        }
        makePasses();
        List<T> results = new ArrayList<>();
        forEachPage((page, stage, chunk) -> results.add(stage.result()));
        return outcome(results.get(0));
    }

    /** The store gets its metadata, and so looks finished, only once every task has succeeded. */
    static RasterOutcome<PageShape> write(RasterJob<Raster> job, Path store, WriteOptions options) throws IOException {
        Cluster cluster = job.setting.cluster;
        job.refuseInput(store);
        job.makePasses();
        List<Raster> results = new ArrayList<>();
        List<Size> chunks = new ArrayList<>();
        job.forEachPage((page, stage, chunk) -> {
            results.add(stage.result());
            chunks.add(chunk);
        });
        PageShape shape = results.get(0).shape();
        if (results.stream().anyMatch(result -> !result.shape().equals(shape))) {
            throw new IllegalArgumentException("The pages differ in size or type, but a store has one. Choose a page.");
        }
        FileStorage folder = cluster.storage(store.getParent());
        ZarrDraft draft =
                ZarrDraft.begin(folder, store.getName(), shape, results.get(0).metadata(), job.pages(), options);
        List<RasterSlice> slices = new ArrayList<>();
        job.answers
                .keySet()
                .forEach(page -> slices.addAll(job.slices(page, shape.size(), chunks.get(0), draft.chunk())));
        int firstPage = slices.get(0).page();
        job.run(slices, (stage, slice) -> {
            FileStorage target = cluster.storage(store.getParent());
            for (Region region : slice.regions()) {
                draft.write(target, slice.page() - firstPage, stage.result(), region);
            }
            return List.of();
        });
        draft.commit(folder);
        job.notes.addAll(draft.losses());
        return job.outcome(shape);
    }

    private void refuseInput(Path store) throws IOException {
        String output = setting.cluster.real(store) + "/";
        for (Path file : setting.inputs) {
            String input = setting.cluster.real(file) + "/";
            if (input.startsWith(output) || output.startsWith(input)) {
                throw new IllegalArgumentException("The output " + store + " would replace the input " + file
                        + " while tasks read it. Nothing was changed. Write to another name.");
            }
        }
    }

    private void makePasses() throws IOException {
        while (true) {
            List<RasterSlice> slices = new ArrayList<>();
            forEachPage((page, stage, chunk) ->
                    stage.pass().ifPresent(area -> slices.addAll(slices(page, area, chunk, new Size(1, 1)))));
            if (slices.isEmpty()) {
                return;
            }
            Map<Integer, List<byte[]>> parts = new HashMap<>();
            run(slices, RasterJob::answer)
                    .forEach(report -> parts.computeIfAbsent(report.page(), page -> new ArrayList<>())
                            .addAll(report.answers()));
            forEachPage((page, stage, chunk) -> parts.getOrDefault(page, List.of()).stream()
                    .reduce(stage::merge)
                    .ifPresent(requireNonNull(answers.get(page))::add));
        }
    }

    private static List<byte[]> answer(RasterWork.Stage<?> stage, RasterSlice slice) throws IOException {
        List<Region> regions = slice.regions();
        byte[] merged = stage.answer(regions.get(0));
        for (Region region : regions.subList(1, regions.size())) {
            merged = stage.merge(merged, stage.answer(region));
        }
        return List.of(merged);
    }

    /** A part is whole cells of the output, and no smaller than the input's strip or tile, which each part would decode again. */
    private List<RasterSlice> slices(int page, Size area, Size input, Size cell) {
        Size wish = setting.part;
        if (wish == null) {
            int width = Math.min(area.width(), Math.max(USUAL_SIDE, input.width()));
            wish = new Size(width, Math.max(Math.max(1, USUAL_SIDE * USUAL_SIDE / width), input.height()));
        }
        Size part = new Size(
                roundedUp(Math.min(wish.width(), area.width()), cell.width()),
                roundedUp(Math.min(wish.height(), area.height()), cell.height()));
        return RasterSlice.of(page, requireNonNull(answers.get(page)), area, part, Math.max(1, MOST_TASKS / pages()));
    }

    private static int roundedUp(int length, int side) {
        return (int) Math.min(Integer.MAX_VALUE, RasterSlice.cells(length, side) * side);
    }

    private void forEachPage(PageVisit<T> visit) throws IOException {
        Streaming streaming = setting.streaming(TaskDevice.ofDriver(), 1);
        try (RasterInputs inputs = RasterInputs.open(setting.cluster, setting.inputs)) {
            for (Map.Entry<Integer, List<byte[]>> page : answers.entrySet()) {
                List<Raster> pages = inputs.pages(page.getKey());
                try (RasterWork.Stage<T> stage =
                        work.plan(pages, streaming, List.copyOf(page.getValue()), notes::add)) {
                    visit.visit(page.getKey(), stage, pages.get(0).chunk());
                }
            }
            notes.addAll(inputs.notes());
        }
    }

    /** Spark takes one report from each task, however often it ran, and gives them in the slices' order. */
    private List<RasterSlice.Report> run(List<RasterSlice> slices, SliceWork<T> action) {
        Setting shared = setting;
        RasterWork<T> planning = work;
        int localCores = spark.isLocal() ? spark.defaultParallelism() : 0;
        List<RasterSlice.Report> reports = spark.parallelize(slices, slices.size())
                .map(slice -> {
                    int tasks = tasksAtOnce(localCores);
                    return shared.cluster.inTask(device -> inTask(shared, planning, action, slice, device, tasks));
                })
                .collect();
        for (RasterSlice.Report report : reports) {
            devices.merge(report.device(), 1, Integer::sum);
            notes.addAll(report.notes());
        }
        return reports;
    }

    private static int tasksAtOnce(int localCores) {
        int cores = localCores > 0
                ? localCores
                : SparkEnv.get()
                        .conf()
                        .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        return Math.max(1, cores / TaskDevice.coresOf(TaskContext.get()));
    }

    private static <T> RasterSlice.Report inTask(
            Setting setting, RasterWork<T> work, SliceWork<T> action, RasterSlice slice, TaskDevice device, int tasks)
            throws IOException {
        Set<String> notes = new ConcurrentSkipListSet<>();
        try (RasterInputs inputs = RasterInputs.open(setting.cluster, setting.inputs);
                RasterWork.Stage<T> stage = work.plan(
                        inputs.pages(slice.page()),
                        setting.streaming(device.device(), tasks),
                        slice.answers(),
                        notes::add)) {
            List<byte[]> answers = action.run(stage, slice);
            return new RasterSlice.Report(slice.page(), answers, device.label(), List.copyOf(notes));
        }
    }

    private <R> RasterOutcome<R> outcome(R result) {
        return new RasterOutcome<>(result, Collections.unmodifiableMap(devices), List.copyOf(notes));
    }
}
