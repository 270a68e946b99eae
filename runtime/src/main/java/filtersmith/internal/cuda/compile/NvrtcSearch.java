package filtersmith.internal.cuda.compile;

import com.sun.jna.Platform;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The places where NVRTC may be, best first.
 *
 * @param setting the library or folder that the user named, which then is the only place
 */
record NvrtcSearch(@Nullable String setting, List<String> candidates) {
    static final int OLDEST_MAJOR = 12;
    static final int NEWEST_MAJOR = 13;
    private static final List<String> FOLDERS = List.of("", "lib64", "lib", "bin", "bin/x64", "Library/bin");

    static NvrtcSearch of(@Nullable String property, UnaryOperator<@Nullable String> environment, int newestMajor) {
        String setting = isSet(property) ? property : environment.apply("FILTERSMITH_NVRTC");
        List<String> candidates = new ArrayList<>();
        if (setting != null && isSet(setting)) {
            if (new File(setting).isFile()) {
                candidates.add(new File(setting).getAbsolutePath());
            }
            for (int major = newestMajor; major >= OLDEST_MAJOR; major--) {
                addFilesUnder(setting, major, candidates);
            }
            return new NvrtcSearch(setting, candidates);
        }
        for (int major = newestMajor; major >= OLDEST_MAJOR; major--) {
            for (String variable : List.of("CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX")) {
                addFilesUnder(environment.apply(variable), major, candidates);
            }
            candidates.add(fileName(major));
            addFilesUnder("/usr/local/cuda", major, candidates);
        }
        return new NvrtcSearch(null, candidates);
    }

    private static boolean isSet(@Nullable String value) {
        return value != null && !value.isBlank();
    }

    private static void addFilesUnder(@Nullable String root, int major, List<String> candidates) {
        if (!isSet(root)) {
            return;
        }
        for (String folder : FOLDERS) {
            File file = new File(new File(root, folder), fileName(major));
            if (file.isFile()) {
                candidates.add(file.getAbsolutePath());
            }
        }
    }

    static String fileName(int major) {
        return Platform.isWindows() ? "nvrtc64_" + major + "0_0.dll" : "libnvrtc.so." + major;
    }

    String advice(int newestMajor) {
        String wanted = "NVRTC " + (newestMajor > OLDEST_MAJOR ? OLDEST_MAJOR + " or " : "") + newestMajor + " ("
                + fileName(newestMajor) + ")";
        if (setting != null) {
            return wanted + " could not be loaded from " + setting
                    + ". Point FILTERSMITH_NVRTC (or -Dfiltersmith.nvrtc) at the library or its folder, or unset it.";
        }
        return wanted + " was not found. Install the CUDA toolkit, or run `micromamba create -p DIR -c conda-forge"
                + " cuda-nvrtc cuda-version=" + newestMajor + "` and set CUDA_HOME=DIR.";
    }
}
