package filtersmith.cli.internal.stills;

import filtersmith.cli.internal.files.Format;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;

/** Chooses among ImageIO's plug-ins for a format. */
final class Codecs {
    private Codecs() {}

    /** Returns TwelveMonkeys' reader where there is one, and the JDK's otherwise. */
    static ImageReader reader(Format format) {
        return ImageIO.getImageReadersByFormatName(format.name()).next();
    }

    static ImageReader jdkReader(Format format) {
        return ofJdk(ImageIO.getImageReadersByFormatName(format.name()));
    }

    /** The JDK's writers take every pixel type that their formats hold. */
    static ImageWriter jdkWriter(Format format) {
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
