package filtersmith.io.internal.imageio;

import filtersmith.io.FileFormat;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;

/** Chooses among ImageIO's plug-ins for a format. */
public final class Codecs {
    static {
        // Picture.checkSize sets the limit. This one would be 512 MiB, and stays if the application chose it.
        System.getProperties().putIfAbsent("com.twelvemonkeys.imageio.maxImageBytes", String.valueOf(Long.MAX_VALUE));
    }

    private Codecs() {}

    /** Returns TwelveMonkeys' reader where there is one, and the JDK's otherwise. */
    public static ImageReader reader(FileFormat format) {
        return ImageIO.getImageReadersByFormatName(format.name()).next();
    }

    public static ImageReader jdkReader(FileFormat format) {
        return ofJdk(ImageIO.getImageReadersByFormatName(format.name()));
    }

    /** The JDK's writers take every pixel type that their formats hold. */
    public static ImageWriter jdkWriter(FileFormat format) {
        return ofJdk(ImageIO.getImageWritersByFormatName(format.name()));
    }

    private static <T> T ofJdk(Iterator<T> plugIns) {
        T plugIn = plugIns.next();
        while (!plugIn.getClass().getModule().equals(ImageIO.class.getModule())) {
            plugIn = plugIns.next();
        }
        return plugIn;
    }
}
