package filtersmith.io.internal.zarr;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import filtersmith.Device;
import filtersmith.Size;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFileException;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import filtersmith.io.WriteOptions;
import filtersmith.io.ZarrOptions;
import filtersmith.io.internal.HostPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Has the stores that zarr-python and GDAL wrote for make-stores.py. */
abstract class ZarrCase {
    final Device device = Device.reference();

    @TempDir
    Path folder;

    /** Returns a fresh copy of one. */
    Path store(String name) throws IOException {
        try (ZipInputStream zip =
                new ZipInputStream(ZarrCase.class.getResourceAsStream("/filtersmith/io/zarr/stores.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory() && entry.getName().startsWith(name + ".zarr/")) {
                    FileStorage.of(folder).write(entry.getName(), zip.readAllBytes());
                }
            }
        }
        return folder.resolve(name + ".zarr");
    }

    List<Page> pages(Path file) throws IOException {
        return ImageFiles.readAll(file, device);
    }

    /** Returns those of all pages, with the bands interleaved. */
    double[] samples(Path file) throws IOException {
        return pages(file).stream()
                .map(page -> HostPage.of(page).picture())
                .flatMapToDouble(
                        picture -> IntStream.range(0, picture.sampleCount()).mapToDouble(picture::sample))
                .toArray();
    }

    /** Returns the losses. */
    String copy(Path from, String to, WriteOptions options) throws IOException {
        return String.join(" ", ImageFiles.write(pages(from), folder.resolve(to), options));
    }

    String copy(Path from, String to) throws IOException {
        return copy(from, to, WriteOptions.DEFAULT);
    }

    JsonObject json(String file) throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve(file))).getAsJsonObject();
    }

    List<String> entries(String name) throws IOException {
        return FileStorage.of(folder).list(name);
    }

    static WriteOptions inVersion(int version, int chunk) {
        return WriteOptions.DEFAULT.withZarr(
                ZarrOptions.DEFAULT.withVersion(version).withChunk(new Size(chunk, chunk)));
    }

    static String refusal(Executable work) {
        return assertThrows(ImageFileException.class, work).getMessage();
    }
}
