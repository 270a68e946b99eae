package filtersmith.spark;

import static java.util.Objects.requireNonNull;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.Raster;
import filtersmith.io.RasterPlan;
import filtersmith.io.Streaming;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;

/** One run over a raster's pages, with a Spark job for each pass that the work needs. */
final class RasterJob<T> {
    /** A pass brings this many answers to the driver. It is ten waves of tasks on a hundred machines. */
    private static final int MOST_TASKS = 1024;

    static final Size ANY_CELL = new Size(1, 1);

    /** What a task does once it has the driver's plan. It returns its answer. */
    interface SliceWork<T> extends Serializable {
        byte[] run(RasterPlan<T> plan, RasterSlice slice) throws IOException;
    }

    /** How far a page has come, and the grid of its input. */
    private record PagePlan<T>(RasterPlan<T> plan, Size chunk) {}

    private final JavaSparkContext spark;
    private final RasterSetting setting;
    private final RasterWork<T> work;
    private final Map<Integer, List<byte[]>> answers = new TreeMap<>();
    private final Map<Integer, PagePlan<T>> plans = new TreeMap<>();
    private final Map<String, Integer> devices = new TreeMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** Plans the work, and so refuses what does not suit the pages. It reads no sample. */
    RasterJob(JavaSparkContext spark, RasterSetting setting, RasterWork<T> work) throws IOException {
        this.spark = spark;
        this.setting = setting;
        this.work = work;
        plan();
    }

    int pages() {
        return plans.size();
    }

    /** Makes every pass, and returns the result of each page. */
    List<T> results() throws IOException {
        while (true) {
            List<RasterSlice> slices = new ArrayList<>();
            plans.forEach(
                    (page, known) -> known.plan.pass().ifPresent(area -> slices.addAll(slices(page, area, ANY_CELL))));
            if (slices.isEmpty()) {
                return plans.values().stream().map(known -> known.plan.result()).toList();
            }
            run(slices, RasterJob::answer).stream()
                    .collect(Collectors.groupingBy(RasterSlice.Report::page))
                    .forEach((page, reports) -> requireNonNull(answers.get(page))
                            .add(reports.stream()
                                    .map(RasterSlice.Report::answer)
                                    .reduce(requireNonNull(plans.get(page)).plan::merge)
                                    .orElseThrow()));
            plan();
        }
    }

    /** Once the {@link #results} are known, shares out an area of each page, in whole cells, and returns the answers. */
    List<byte[]> forEachSlice(Size area, Size cell, SliceWork<T> action) {
        List<RasterSlice> slices = plans.keySet().stream()
                .flatMap(page -> slices(page, area, cell).stream())
                .toList();
        return run(slices, action).stream().map(RasterSlice.Report::answer).toList();
    }

    <R> RasterOutcome<R> outcome(R result, List<String> moreNotes) {
        notes.addAll(moreNotes);
        return new RasterOutcome<>(result, Collections.unmodifiableMap(devices), List.copyOf(notes));
    }

    private void plan() throws IOException {
        Streaming streaming = setting.streaming(TaskDevice.ofDriver(), 1);
        try (RasterInputs inputs = RasterInputs.open(setting)) {
            for (int page : inputs.chosen()) {
                List<Raster> pages = inputs.pages(page);
                List<byte[]> known = answers.computeIfAbsent(page, none -> new ArrayList<>());
                plans.put(
                        page,
                        new PagePlan<>(
                                plan(work, pages, page, streaming, known, notes::add),
                                pages.get(0).chunk()));
            }
            notes.addAll(inputs.notes());
        }
    }

    private static <T> RasterPlan<T> plan(
            RasterWork<T> work,
            List<Raster> pages,
            int index,
            Streaming streaming,
            List<byte[]> answers,
            Consumer<String> notes)
            throws IOException {
        return RasterPlan.of(streaming, answers, within -> work.on(pages, index, within, notes));
    }

    private static byte[] answer(RasterPlan<?> plan, RasterSlice slice) throws IOException {
        List<Region> regions = slice.regions();
        byte[] merged = plan.answer(regions.get(0));
        for (Region region : regions.subList(1, regions.size())) {
            merged = plan.merge(merged, plan.answer(region));
        }
        return merged;
    }

    private List<RasterSlice> slices(int page, Size area, Size cell) {
        Size part = setting.partOf(area, requireNonNull(plans.get(page)).chunk, cell);
        return RasterSlice.of(page, requireNonNull(answers.get(page)), area, part, Math.max(1, MOST_TASKS / pages()));
    }

    /** Spark takes one report from each task, however often it ran, and gives them in the slices' order. */
    private List<RasterSlice.Report> run(List<RasterSlice> slices, SliceWork<T> action) {
        RasterSetting shared = setting;
        RasterWork<T> planning = work;
        List<RasterSlice.Report> reports = spark.parallelize(slices, slices.size())
                .map(slice -> inTask(shared, planning, action, slice))
                .collect();
        for (RasterSlice.Report report : reports) {
            devices.merge(report.device(), 1, Integer::sum);
            notes.addAll(report.notes());
        }
        return reports;
    }

    private static <T> RasterSlice.Report inTask(
            RasterSetting setting, RasterWork<T> work, SliceWork<T> action, RasterSlice slice)
            throws IOException, InterruptedException {
        int tasks = setting.runner().tasksAtOnce();
        return setting.runner().run(device -> {
            Set<String> notes = new ConcurrentSkipListSet<>();
            try (RasterInputs inputs = RasterInputs.open(setting)) {
                Streaming streaming = setting.streaming(device.device(), tasks);
                byte[] answer = action.run(
                        plan(work, inputs.pages(slice.page()), slice.page(), streaming, slice.answers(), notes::add),
                        slice);
                return new RasterSlice.Report(slice.page(), answer, device.label(), List.copyOf(notes));
            }
        });
    }
}
