package filtersmith.spark;

import filtersmith.Region;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFileException;
import filtersmith.io.PageReader;
import filtersmith.io.PageShape;
import filtersmith.io.Raster;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrDraft;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** Writes the pages that some work makes of a raster into a Zarr store. */
final class StoreJob {
    private StoreJob() {}

    /** The store looks finished, and takes the place of an older one, only once every task has succeeded. */
    static RasterOutcome<PageShape> write(
            JavaSparkContext spark, RasterSetting setting, RasterWork<Raster> work, Path store, WriteOptions options)
            throws IOException {
        ClusterFiles cluster = setting.cluster();
        for (Path input : setting.inputs()) {
            cluster.checkApart(input, store);
        }
        RasterJob<Raster> job = new RasterJob<>(spark, setting, work);
        if (job.pages() > 1) {
            checkPagesAlike(cluster, setting.inputs().get(0));
        }
        List<Raster> results = job.results();
        PageShape shape = results.get(0).shape();
        if (results.stream().anyMatch(result -> !result.shape().equals(shape))) {
            throw new IllegalArgumentException("The pages differ in size or type, but a store has one. Choose a page.");
        }
        FileStorage folder = cluster.storage(store.getParent());
        ZarrDraft draft = ZarrDraft.begin(
                folder,
                store.getName(),
                shape,
                results.stream().map(Raster::metadata).toList(),
                () -> validValues(job, shape),
                options);
        boolean isStack = job.pages() > 1;
        job.forEachSlice(shape.size(), draft.chunk(), (plan, slice) -> {
            FileStorage target = cluster.storage(store.getParent());
            for (Region region : slice.regions()) {
                draft.write(target, isStack ? slice.page() : 0, plan.result(), region);
            }
            return new byte[0];
        });
        draft.commit(folder);
        return job.outcome(shape, draft.losses());
    }

    private static BitSet validValues(RasterJob<Raster> job, PageShape shape) {
        BitSet all = new BitSet();
        job.forEachSlice(shape.size(), RasterJob.ANY_CELL, (plan, slice) -> {
                    BitSet found = new BitSet();
                    for (Region region : slice.regions()) {
                        found.or(ZarrDraft.validValues(plan.result(), region));
                    }
                    return found.toByteArray();
                })
                .forEach(answer -> all.or(BitSet.valueOf(answer)));
        return all;
    }

    private static void checkPagesAlike(ClusterFiles cluster, Path input) throws IOException {
        try (PageReader reader = cluster.open(input)) {
            reader.checkPagesAlike();
        } catch (ImageFileException refusal) {
            throw new IllegalArgumentException(
                    input + ": " + refusal.getMessage() + " Or choose one page, with --page or withPage.", refusal);
        }
    }
}
