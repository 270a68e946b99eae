package filtersmith.spark;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HadoopStorageTest {
    @TempDir
    Path folder;

    private int failuresLeft = 1;

    @Test
    void anOlderFileOutlivesARenameThatFails() throws IOException {
        FileSystem failing = new FilterFileSystem(
                FileSystem.getLocal(new Configuration()).getRaw()) {
            @Override
            public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to) throws IOException {
                if (to.getName().equals("out") && failuresLeft-- > 0) {
                    throw new IOException("The connection was reset.");
                }
                return super.rename(from, to);
            }
        };
        HadoopStorage storage = new HadoopStorage(failing, new org.apache.hadoop.fs.Path(folder.toUri()));
        Path out = Files.write(folder.resolve("out"), new byte[] {1});

        assertThrows(IOException.class, () -> storage.write("out", new byte[] {2}));
        assertThat(Files.readAllBytes(out)).isEqualTo(new byte[] {1});

        storage.write("out", new byte[] {2});
        assertThat(Files.readAllBytes(out)).isEqualTo(new byte[] {2});
        assertThat(storage.list("")).containsExactly("out");
    }
}
