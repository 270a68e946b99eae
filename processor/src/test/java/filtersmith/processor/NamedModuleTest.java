package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class NamedModuleTest {
    @Test
    void aFilterCompilesInANamedModule(@TempDir Path folder) throws IOException {
        Path module = Files.writeString(folder.resolve("module-info.java"), "module demo {}");
        Path filter = Files.writeString(folder.resolve("Copy.java"), """
                package demo;
                import filtersmith.*;
                @Filter final class Copy {
                    @Kernel static int apply(@Radius(0) IntWindow in) { return in.at(0, 0); }
                }
                """);
        Path out = Files.createDirectory(folder.resolve("out"));
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        String[] arguments = {
            "--add-reads=demo=ALL-UNNAMED",
            "-processor",
            FilterProcessor.class.getName(),
            "-d",
            out.toString(),
            module.toString(),
            filter.toString()
        };
        int status = ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments);
        assertWithMessage(log.toString(Charset.defaultCharset())).that(status).isEqualTo(0);
        assertThat(Files.exists(out.resolve("demo/Copy.cu"))).isTrue();
    }
}
