package filtersmith.internal.cuda.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiled kernels on disk. It only ever saves time: an entry that is damaged or cannot be written is compiled again.
 * Entries appear by renaming, so processes need no lock.
 */
public final class KernelCache {
    private static final long DEFAULT_LIMIT_BYTES = 256L << 20;
    private static final int SLACK_SHARE = 64;
    private static final int DIGEST_BYTES = 32;
    private static final String OWN_FILES = "[0-9a-f]{64}(\\.kernel|-\\d+\\.part)";

    private final @Nullable Path folder;
    private final long limitBytes;
    private final String state;

    /** What may be written until the next look at the whole folder, which is slow with thousands of entries. */
    private long unchecked;

    private KernelCache(@Nullable Path folder, long limitBytes, String state) {
        this.folder = folder;
        this.limitBytes = limitBytes;
        this.state = state;
    }

    /** Opens the folder that the user named, or the usual one. */
    public static KernelCache open() {
        String setting = System.getProperty("filtersmith.cache", System.getenv("FILTERSMITH_CACHE"));
        if ("off".equals(setting)) {
            return new KernelCache(null, 0, "off");
        }
        try {
            return open(setting == null || setting.isBlank() ? usualFolder() : Path.of(setting), DEFAULT_LIMIT_BYTES);
        } catch (InvalidPathException e) {
            return new KernelCache(null, 0, "off, because " + e.getInput() + " is no valid path");
        }
    }

    private static Path usualFolder() {
        for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
            String root = System.getenv(variable);
            if (root != null && !root.isBlank()) {
                return Path.of(root, "filtersmith");
            }
        }
        return Path.of(System.getProperty("user.home"), ".cache", "filtersmith");
    }

    static KernelCache open(Path folder, long limitBytes) {
        try {
            if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(folder);
            } else if (!createPrivate(folder)) {
                return new KernelCache(null, 0, "off, because other users can write to " + folder);
            }
            return new KernelCache(folder, limitBytes, folder.toString());
        } catch (IOException e) {
            return new KernelCache(null, 0, "off, because " + folder + " cannot be written");
        }
    }

    /** Whoever can write an entry decides what runs on our GPU. */
    private static boolean createPrivate(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        Path probe = Files.createTempFile(folder, "owner", null);
        try {
            return attributes.owner().equals(Files.getOwner(probe))
                    && !attributes.permissions().contains(PosixFilePermission.GROUP_WRITE)
                    && !attributes.permissions().contains(PosixFilePermission.OTHERS_WRITE);
        } finally {
            Files.delete(probe);
        }
    }

    /** Returns the folder, or why there is none. */
    public String state() {
        return state;
    }

    /** Returns the kernel that this compiler makes of the source. */
    public CompiledKernel get(Nvrtc nvrtc, String source, int architecture) {
        String everything = String.join("\n", nvrtc.version(), String.join(" ", nvrtc.options(architecture)), source);
        return get(everything, () -> nvrtc.compile(source, architecture));
    }

    CompiledKernel get(String everything, Supplier<CompiledKernel> compile) {
        if (folder == null) {
            return compile.get();
        }
        byte[] key = keyOf(everything);
        String name = HexFormat.of().formatHex(key);
        Path entry = folder.resolve(name.concat(".kernel"));
        CompiledKernel kernel = read(entry, key);
        if (kernel == null) {
            kernel = compile.get();
            write(folder, name, entry, encode(key, kernel));
        }
        return kernel;
    }

    public static byte[] keyOf(String everything) {
        return sha256().digest(everything.getBytes(UTF_8));
    }

    /** An entry is a flag, the code, and a digest of the key and both. */
    private static byte[] encode(byte[] key, CompiledKernel kernel) {
        ByteBuffer entry = ByteBuffer.allocate(1 + kernel.code().length + DIGEST_BYTES);
        entry.put((byte) (kernel.canFault() ? 1 : 0)).put(kernel.code());
        MessageDigest digest = sha256();
        digest.update(key);
        digest.update(entry.array(), 0, entry.position());
        return entry.put(digest.digest()).array();
    }

    private @Nullable CompiledKernel read(Path entry, byte[] key) {
        try {
            long size = Files.size(entry);
            byte[] bytes = size <= limitBytes ? Files.readAllBytes(entry) : new byte[0];
            if (bytes.length <= DIGEST_BYTES) {
                return null;
            }
            CompiledKernel kernel =
                    new CompiledKernel(Arrays.copyOfRange(bytes, 1, bytes.length - DIGEST_BYTES), bytes[0] == 1);
            if (!Arrays.equals(bytes, encode(key, kernel))) {
                return null;
            }
            entry.toFile().setLastModified(System.currentTimeMillis());
            return kernel;
        } catch (IOException missing) {
            return null;
        }
    }

    private void write(Path folder, String name, Path entry, byte[] bytes) {
        try {
            Path part = Files.createTempFile(folder, name + "-", ".part");
            try {
                Files.write(part, bytes);
                Files.move(part, entry, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(part);
            }
            if (isTimeToEvict(bytes.length)) {
                evictLeastRecent(folder);
            }
        } catch (IOException ignored) {
            // The next process compiles again.
        }
    }

    private synchronized boolean isTimeToEvict(int written) {
        boolean due = written > unchecked;
        unchecked = due ? limitBytes / SLACK_SHARE : unchecked - written;
        return due;
    }

    private void evictLeastRecent(Path folder) {
        record Entry(File file, long used, long bytes) {}
        File[] files = folder.toFile().listFiles((unused, name) -> name.matches(OWN_FILES));
        List<Entry> entries = new ArrayList<>();
        for (File file : files == null ? new File[0] : files) {
            entries.add(new Entry(file, file.lastModified(), file.length()));
        }
        entries.sort(Comparator.comparingLong(Entry::used).reversed());
        long kept = 0;
        for (Entry entry : entries) {
            kept += entry.bytes();
            if (kept > limitBytes - limitBytes / SLACK_SHARE) {
                entry.file().delete();
            }
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
