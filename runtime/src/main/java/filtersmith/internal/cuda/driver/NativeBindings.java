package filtersmith.internal.cuda.driver;

import filtersmith.DeviceException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Loads the native halves of JNA and JCuda, which each unpacks from its jar. */
public final class NativeBindings {
    private static final String TEMPORARY = "java.io.tmpdir";
    private static final String JNA_TEMPORARY = "jna.tmpdir";
    private static final String FOLDER_PREFIX = "filtersmith-jcuda-";
    private static final String JCUDA = "JCudaDriver";

    /** A literal is one object in the whole JVM, so this also holds off our copies in other class loaders. */
    private static final Object LOCK = "filtersmith loads a native library";

    private static boolean hasJCuda;

    private NativeBindings() {}

    /** Loads JNA, whose failure would otherwise pass for that of the first library that it is asked for. */
    public static void loadJna() {
        synchronized (LOCK) {
            try {
                Class.forName("com.sun.jna.Native");
            } catch (ClassNotFoundException | LinkageError e) {
                String property = System.getProperty(JNA_TEMPORARY) != null ? JNA_TEMPORARY : TEMPORARY;
                throw failure("JNA", "its jar", property, JNA_TEMPORARY, e);
            }
        }
    }

    /**
     * JCuda unpacks in place to a fixed name, and loads whatever has that name: half a file, another user's, or one that
     * another class loader holds. Its only hook is the property, so that names a private folder for this moment.
     */
    static void loadJCuda() {
        synchronized (LOCK) {
            if (hasJCuda) {
                return;
            }
            String shared = System.getProperty(TEMPORARY);
            File folder = privateFolderIn(new File(shared));
            System.setProperty(TEMPORARY, folder.getPath());
            Throwable problem = null;
            try {
                Class.forName("jcuda.driver." + JCUDA);
            } catch (ClassNotFoundException | LinkageError e) {
                problem = e;
            } finally {
                System.setProperty(TEMPORARY, shared);
                cleanUp(folder);
            }
            if (problem != null) {
                throw failure(
                        "JCuda", "x86-64 Linux or Windows, its jars on the class path", TEMPORARY, TEMPORARY, problem);
            }
            hasJCuda = true;
        }
    }

    private static File privateFolderIn(File shared) {
        try {
            shared.mkdirs();
            File folder =
                    Files.createTempDirectory(shared.toPath(), FOLDER_PREFIX).toFile();
            // File keeps the property's value from its first temporary file on, and must not catch ours.
            File.createTempFile(JCUDA, null, folder);
            return folder;
        } catch (IOException | InvalidPathException e) {
            // JCuda needs no folder if the application has loaded it, or if it is on java.library.path.
            return new File(shared, FOLDER_PREFIX + UUID.randomUUID());
        }
    }

    /** Windows cannot delete a library that is loaded, so there each process removes those of earlier ones. */
    private static void cleanUp(File folder) {
        if (!remove(folder)) {
            long past = System.currentTimeMillis() - Duration.ofMinutes(10).toMillis();
            for (File other : filesNamed(FOLDER_PREFIX, folder.getAbsoluteFile().getParentFile())) {
                if (other.lastModified() < past && !Files.isSymbolicLink(other.toPath())) {
                    remove(other);
                }
            }
        }
    }

    private static boolean remove(File folder) {
        filesNamed(JCUDA, folder).forEach(File::delete);
        return folder.delete() || !folder.exists();
    }

    private static List<File> filesNamed(String part, File folder) {
        File[] files = folder.listFiles((unused, name) -> name.contains(part));
        return files == null ? List.of() : List.of(files);
    }

    private static DeviceException failure(
            String library, String needs, String property, String remedy, Throwable cause) {
        File folder = new File(System.getProperty(property));
        String reason = folder.isDirectory() && folder.canWrite()
                ? ". It needs " + needs + ", and a " + remedy + " that has room and lets code run"
                : ", because " + property + " (" + folder + ") cannot be written";
        return new DeviceException(
                library + "'s native library did not load" + reason + ". Name another folder with -D" + remedy
                        + "=FOLDER, or use the CPU.",
                cause);
    }
}
