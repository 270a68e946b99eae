package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.benchmarks.gpu.Frame.Placement;
import filtersmith.benchmarks.jobs.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the GPU benchmarks. The arguments are a folder for the results, and the tables to make, by default all. */
public final class GpuBenchmark {
    /**
     * Memory is counted first, while the driver's pool has none to spare. Tables that the host bounds come before the graphs,
     * after which the JIT compiles every call anew.
     */
    private static final List<String> TABLES = List.of(
            "scaling",
            "gpu",
            "nppi",
            "alignment",
            "small-images",
            "calls",
            "chains",
            "video",
            "kernels",
            "geometry",
            "resize",
            "objects",
            "measurements",
            "model-input",
            "jobs",
            "first-calls",
            "kernel-first-calls",
            "job-first-calls",
            "peers");

    private static final List<String> NEED_WARM_UP = List.of("gpu", "nppi", "alignment", "chains", "small-images");
    private static final int WARM_UP_ROUNDS = 8;

    private final Bench bench;
    private final Path folder;
    private final List<Case> common = new ArrayList<>(Cases.on(Cases.COMMON, Cases::small));

    private GpuBenchmark(Device device, Path folder) {
        this.bench = new Bench(device);
        this.folder = folder;
        common.addAll(Cases.on(Cases.COMMON, Cases::large));
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments.length > 0 ? arguments[0] : "benchmarks/results"));
        List<String> tables = arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : TABLES;
        try (Device device = Device.cuda()) {
            System.out.println(device.description());
            GpuBenchmark benchmark = new GpuBenchmark(device, folder);
            if (tables.stream().anyMatch(NEED_WARM_UP::contains)) {
                benchmark.warmUp();
            }
            for (String table : tables) {
                long start = System.nanoTime();
                benchmark.make(table);
                System.out.println(table + " took " + (System.nanoTime() - start) / 1_000_000 + " ms");
            }
        }
    }

    private void make(String table) throws IOException {
        switch (table) {
            case "gpu" -> besideNpp();
            case "kernels" -> kernels();
            case "geometry" -> {
                GeometryBench geometry = new GeometryBench(bench.arena().device(), "");
                geometry.check();
                geometry.time(table(table, GeometryBench.HEADER));
            }
            case "resize" -> new ResizeBench(bench.arena()).make(table(table, ResizeBench.HEADER));
            case "objects" -> new ObjectBench(bench).make(table(table, ObjectBench.HEADER));
            case "jobs" -> {
                JobBench jobs = new JobBench(bench.arena().device(), Jobs.matching(""));
                jobs.check();
                jobs.time(table(table, JobBench.HEADER), true);
                jobs.requireNoFailures();
            }
            case "job-first-calls" -> FirstCalls.makeOfJobs(table(table, FirstCalls.JOBS_HEADER));
            case "peers" ->
                PythonPeers.make(folder.resolve("peers.csv"), "", bench.arena().device());
            case "alignment" -> alignment();
            case "nppi" -> nppi();
            case "measurements" -> new MeasureBench(bench.arena()).make(table(table, MeasureBench.HEADER));
            case "scaling" -> ScalingBench.make(table(table, "filter,device,usual_us,tenfold_us,usual_mb,tenfold_mb"));
            case "calls" ->
                new CallBench(
                                bench.arena().device(),
                                table(table, "call,host_us,garbage_bytes,slowest_ms,heap_growth_kb,gpu_growth_kb"))
                        .make();
            case "first-calls" -> FirstCalls.make(table("first-calls", "filter,variant,compiling_ms,cached_ms"));
            case "kernel-first-calls" -> FirstCalls.makeOfKernels(table(table, FirstCalls.KERNELS_HEADER), "");
            case "chains" ->
                new PipelineBench(bench).chains(table(table, "chain,variant,kernels,ours_us,steps_us,npp_us,copy_us"));
            case "small-images" ->
                new PipelineBench(bench).smallImages(table(table, "filter,variant,ours_us,our_loop_us,npp_loop_us"));
            case "model-input" -> {
                ModelBench model = new ModelBench();
                model.check();
                model.time(table(table, ModelBench.HEADER));
            }
            case "video" ->
                VideoBench.make(
                        table(table, "size,kernels,source,ours_us,copies_us"),
                        bench.arena().device());
            default -> throw new IllegalArgumentException("There is no table " + table + ". Name any of " + TABLES);
        }
    }

    private Table table(String name, String header) {
        return new Table(folder.resolve(name + ".csv"), header);
    }

    /** Lets the JIT compile the calls, both ours and NPP's. */
    private void warmUp() {
        bench.compile(common, Frame.FULL_HD);
        for (int i = 0; i < WARM_UP_ROUNDS; i++) {
            bench.warmUp(common.get(i), Frame.FULL_HD);
            bench.ours(common.get(i), Frame.FULL_HD);
            bench.npp(common.get(i), Frame.FULL_HD);
        }
    }

    private void besideNpp() {
        Table table = table("gpu", "filter,variant,width,height,ours_us,npp_us,copy_us");
        List<Case> all = new ArrayList<>(common);
        all.addAll(Cases.on(Cases.RARER, Cases::small));
        all.addAll(Cases.on(Cases.COMMON, Cases::further));
        all.addAll(Cases.on(Cases.COMMON, Cases::ofIntegers));
        all.addAll(Cases.sobel());
        bench.compile(all, Frame.UHD_8K);
        besideNpp(table, all, Frame.UHD_8K);
        besideNpp(table, common, Frame.UHD_4K);
        besideNpp(table, common, Frame.FULL_HD);
    }

    private void besideNpp(Table table, List<Case> cases, Frame frame) {
        for (Case c : cases) {
            double copy = bench.copy(c, frame);
            bench.check(c, frame);
            table.add(
                    c.name(),
                    c.source(),
                    frame.width(),
                    frame.height(),
                    bench.ours(c, frame),
                    bench.npp(c, frame),
                    copy);
        }
        try (YuvBench yuv = new YuvBench(bench, frame)) {
            double copy = yuv.copy();
            yuv.check();
            table.add(YuvBench.NAME, "8u", frame.width(), frame.height(), yuv.ours(), yuv.npp(), copy);
        }
    }

    private void kernels() {
        KernelBench kernels = new KernelBench(bench.arena().device(), KernelBenchmark.FULL, c -> true);
        kernels.time(table("kernels", KernelBench.HEADER), true);
        kernels.requireNoFailures();
    }

    private void nppi() {
        Table table = table("nppi", "filter,variant,nppi_us");
        for (Variant variant : Cases.COMMON) {
            try (NppiBench nppi = new NppiBench(bench, Frame.UHD_8K, variant)) {
                List<Case> cases =
                        common.stream().filter(c -> c.source().equals(variant)).toList();
                cases.parallelStream().forEach(c -> nppi.call(c).accept(0));
                cases.forEach(c -> table.add(c.name(), variant, nppi.time(c)));
                if (variant.equals(new Variant(PixelType.U8, Layout.C3))) {
                    table.add(YuvBench.NAME, "8u", nppi.timeYuv());
                }
            }
        }
    }

    private void alignment() {
        Table table = table("alignment", "filter,variant,aligned_us,odd_region_us,tight_odd_us");
        Frame aligned = Frame.UHD_8K;
        Frame region = new Frame(aligned.width(), aligned.height(), Placement.ODD_REGION);
        Frame tight = new Frame(aligned.width() - 1, aligned.height(), Placement.TIGHT);
        bench.compile(common, region);
        bench.compile(common, tight);
        for (Case c : common) {
            bench.check(c, region);
            bench.check(c, tight);
            table.add(c.name(), c.source(), bench.ours(c, aligned), bench.ours(c, region), bench.ours(c, tight));
        }
    }
}
