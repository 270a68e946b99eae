package filtersmith.spark;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.io.FileStorage;
import filtersmith.io.ImageFiles;
import filtersmith.io.Page;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** The tests' pictures and files. */
final class Pictures {
    static final Device CPU = Device.cpu(1);

    private Pictures() {}

    static Image noise(PixelType type, Layout layout, int width, int height) {
        byte[] samples = new byte[width * height * layout.channels() * type.bytes()];
        new Random(31L * width + height).nextBytes(samples);
        Image image = Image.allocate(type, layout, width, height, CPU);
        image.copyFrom(ByteBuffer.wrap(samples).order(ByteOrder.LITTLE_ENDIAN));
        return image;
    }

    static Image write(Image image, Path file) throws IOException {
        Files.createDirectories(file.getParent());
        ImageFiles.write(Page.of(image), file);
        return image;
    }

    static byte[] samples(Image image) {
        byte[] samples = new byte
                [image.width()
                        * image.height()
                        * image.layout().channels()
                        * image.type().bytes()];
        image.copyTo(ByteBuffer.wrap(samples).order(ByteOrder.LITTLE_ENDIAN));
        return samples;
    }

    static byte[] samples(Path file) throws IOException {
        return samples(ImageFiles.read(file, CPU).image());
    }

    static List<String> names(Path folder) throws IOException {
        return FileStorage.of(folder).list("");
    }
}
