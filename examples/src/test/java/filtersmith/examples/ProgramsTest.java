package filtersmith.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.SamplePicture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the programs as their readers do. */
final class ProgramsTest {
    private static final List<Consumer<String[]>> LESSONS = List.of(
            Lesson01Sharpen::main,
            Lesson02FlatField::main,
            Lesson03WindowLevel::main,
            Lesson04Demosaic::main,
            Lesson05ChromaKey::main,
            Lesson06Sauvola::main,
            Lesson07HotPixels::main,
            Lesson08Undistort::main,
            Lesson09Hillshade::main,
            Lesson10ShearedCopy::main,
            Lesson11VideoFrame::main,
            Lesson12BoxBlur::main,
            Lesson13Pipeline::main,
            Lesson14Graph::main,
            Lesson15ModelInput::main,
            Lesson16Thumbnail::main,
            Lesson17StraightPage::main,
            Lesson18CountCells::main,
            Lesson19Motion::main);

    @Test
    void eachLessonWritesItsPictures(@TempDir Path folder) throws IOException {
        System.setProperty("pictures", folder.toString());
        try {
            LESSONS.forEach(lesson -> lesson.accept(new String[0]));
        } finally {
            System.clearProperty("pictures");
        }
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(file -> file.getFileName().toString().substring(0, 2))
                            .distinct()
                            .toList())
                    .hasSize(LESSONS.size());
        }
    }

    @Test
    void theManualShowsWhatTheFiltersGive() throws IOException {
        Path folder = Path.of("..", "docs", "images");
        assumeTrue(Files.isDirectory(folder), "The manual is not beside the working directory.");
        try (Device device = Device.cpu()) {
            for (Map.Entry<String, Image> picture : Gallery.pictures(device).entrySet()) {
                BufferedImage shown =
                        ImageIO.read(folder.resolve(picture.getKey() + ".png").toFile());
                assertArrayEquals(samples(picture.getValue().toBufferedImage()), samples(shown), picture.getKey());
            }
        }
    }

    @Test
    void theSampleIsWhatItsCodeDraws() {
        assertArrayEquals(samples(SamplePicture.draw()), samples(Pictures.sample()));
    }

    private static int[] samples(BufferedImage picture) {
        return picture.getRaster().getPixels(0, 0, picture.getWidth(), picture.getHeight(), (int[]) null);
    }
}
