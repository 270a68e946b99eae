package filtersmith.io.internal.streaming;

import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.pixels.Regions;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Walks over an area that goes through no filter, and reads each part while the one before is taken. */
public final class ReadAhead {
    public interface PartReader<T> {
        T read(Region region) throws IOException;
    }

    interface PartTaker<T> {
        void take(Region region, T part) throws IOException;
    }

    private ReadAhead() {}

    /** Gives parts of whole cells, row by row. Nothing is being read once it returns or throws. */
    static <T> void walk(Region area, Size cell, long pixels, PartReader<T> reader, PartTaker<T> taker)
            throws IOException {
        Size reach = new Size(area.x() + area.width(), area.y() + area.height());
        List<Region> parts = Regions.cells(area, Regions.grown(cell, reach, pixels));
        // As with tiles, work that begins in a pool of the caller's own stays there.
        if (ForkJoinTask.inForkJoinPool() && !ForkJoinPool.commonPool().equals(ForkJoinTask.getPool())) {
            for (Region region : parts) {
                taker.take(region, reader.read(region));
            }
            return;
        }
        T part = reader.read(parts.get(0));
        for (int index = 1; index < parts.size(); index++) {
            Region ahead = parts.get(index);
            FutureTask<T> next = new FutureTask<>(() -> reader.read(ahead));
            Thread thread = new Thread(next, "filtersmith-reader");
            thread.start();
            try {
                taker.take(parts.get(index - 1), part);
            } finally {
                await(thread);
            }
            part = resultOf(next);
        }
        taker.take(parts.get(parts.size() - 1), part);
    }

    private static void await(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static <T> T resultOf(Future<T> done) throws IOException {
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return done.get();
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The work was interrupted.");
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof IOException checked ? checked : new IOException(failed.getCause());
        }
    }
}
