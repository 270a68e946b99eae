package filtersmith.internal.cuda;

import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.PrimitiveCall;
import filtersmith.internal.cuda.emit.CudaGroup;
import filtersmith.internal.cuda.emit.KernelSource;
import filtersmith.internal.cuda.emit.LaunchBatch;
import filtersmith.internal.cuda.emit.PrimitiveProgram;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** Loads the kernels that some work will need, and compiles them side by side. */
final class Preparation {
    private final Gpu gpu;
    private final Set<KernelSource> missing = new LinkedHashSet<>();

    private Preparation(Gpu gpu) {
        this.gpu = gpu;
    }

    static void run(Gpu gpu, List<List<Call>> calls, List<PrimitiveCall> primitives) {
        Preparation preparation = new Preparation(gpu);
        // A kernel that turns out to have a check may give way to another, which the next round finds.
        for (preparation.survey(calls, primitives);
                !preparation.missing.isEmpty();
                preparation.survey(calls, List.of())) {
            preparation.loadMissing();
        }
    }

    private void survey(List<List<Call>> calls, List<PrimitiveCall> primitives) {
        Predicate<KernelSource> canFault =
                source -> isLoaded(source) && gpu.load(source).canFault();
        for (List<Call> together : calls) {
            if (together.size() == 1) {
                isLoaded(CudaGroup.programFor(together.get(0), canFault).source());
            } else {
                LaunchBatch.of(together, canFault).forEach(batch -> isLoaded(batch.source()));
            }
        }
        for (PrimitiveCall call : primitives) {
            isLoaded(PrimitiveProgram.of(call.operation(), call.inputs(), call.output())
                    .source());
        }
    }

    /** Notes it if not. */
    private boolean isLoaded(KernelSource source) {
        boolean loaded = gpu.hasLoaded(source);
        if (!loaded) {
            missing.add(source);
        }
        return loaded;
    }

    private void loadMissing() {
        int threads = Math.min(missing.size(), Runtime.getRuntime().availableProcessors());
        ExecutorService loaders = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "filtersmith-loader");
            thread.setDaemon(true);
            return thread;
        });
        try {
            List<CompletableFuture<Gpu.Loaded>> loads = new ArrayList<>();
            missing.forEach(source -> loads.add(CompletableFuture.supplyAsync(() -> gpu.load(source), loaders)));
            missing.clear();
            loads.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException own ? own : e;
        } finally {
            loaders.shutdown();
        }
    }
}
