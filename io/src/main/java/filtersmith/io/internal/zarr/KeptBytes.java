package filtersmith.io.internal.zarr;

import filtersmith.io.internal.FileProblem;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What several reads of a store need alike: the indexes of shards, and chunks that span pages. The oldest make room. */
final class KeptBytes {
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;

    /** What an entry takes beside its content. */
    private static final int OVERHEAD = 200;

    private final Map<String, byte[]> kept = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    /** Two threads may both make what is not kept yet. */
    Optional<byte[]> get(String key, FileProblem.Work<Optional<byte[]>> make) throws IOException {
        synchronized (this) {
            byte[] known = kept.get(key);
            if (known != null) {
                return Optional.of(known);
            }
        }
        Optional<byte[]> made = make.get();
        made.ifPresent(content -> keep(key, content));
        return made;
    }

    private synchronized void keep(String key, byte[] content) {
        if (kept.putIfAbsent(key, content) == null) {
            bytes += (long) content.length + OVERHEAD;
        }
        for (Iterator<byte[]> oldest = kept.values().iterator();
                bytes > MOST_BYTES && kept.size() > 1;
                oldest.remove()) {
            bytes -= (long) oldest.next().length + OVERHEAD;
        }
    }
}
