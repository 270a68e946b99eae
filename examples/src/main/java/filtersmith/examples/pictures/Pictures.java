package filtersmith.examples.pictures;

import static java.util.Objects.requireNonNull;

import filtersmith.Image;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Reads and writes the lessons' files. */
public final class Pictures {
    private Pictures() {}

    /** Returns {@code sample.png}, which {@link SamplePicture} drew. */
    public static BufferedImage sample() {
        try {
            return ImageIO.read(requireNonNull(Pictures.class.getResource("sample.png")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes {@code NAME.png} into the folder that the property {@code pictures} names, or the current one. */
    public static void save(String name, Image image) {
        write(image.toBufferedImage(), Path.of(System.getProperty("pictures", ""), name + ".png"));
    }

    /** Writes a PNG file, and says so. */
    public static void write(BufferedImage picture, Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        try {
            Files.createDirectories(requireNonNull(absolute.getParent()));
            if (!ImageIO.write(picture, "png", absolute.toFile())) {
                throw new IllegalArgumentException("A PNG cannot hold these samples. Convert them to 8u or 16u first.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + absolute, e);
        }
        System.out.println("Wrote " + absolute);
    }
}
