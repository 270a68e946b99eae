package filtersmith.spark;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Local files under the scheme {@code remote}. It renames as HDFS does, and fails when it is told to. */
public final class RemoteFiles extends RawLocalFileSystem {
    /** How many more times opening or writing a path that ends so will fail. */
    static final Map<String, AtomicInteger> FAILURES = new ConcurrentHashMap<>();

    /** The names of the threads that have opened or written a file. */
    static final Set<String> THREADS = ConcurrentHashMap.newKeySet();

    static String uri(java.nio.file.Path file) {
        return "remote:" + file;
    }

    @Override
    public URI getUri() {
        return URI.create("remote:///");
    }

    @Override
    public String getScheme() {
        return "remote";
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        mayFail(file);
        return super.open(file, bufferSize);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        mayFail(to);
        synchronized (RemoteFiles.class) {
            return !exists(to) && super.rename(from, to);
        }
    }

    @Override
    public void setPermission(Path file, FsPermission permission) {}

    private static void mayFail(Path file) throws IOException {
        THREADS.add(Thread.currentThread().getName());
        for (Map.Entry<String, AtomicInteger> failure : FAILURES.entrySet()) {
            if (file.toString().endsWith(failure.getKey()) && failure.getValue().getAndDecrement() > 0) {
                throw new IOException("The connection was reset.");
            }
        }
    }
}
