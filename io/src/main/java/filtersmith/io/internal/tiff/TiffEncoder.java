package filtersmith.io.internal.tiff;

import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.internal.Aspect;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageEncoder;
import filtersmith.io.internal.imageio.BufferedImages;
import filtersmith.io.internal.imageio.Codecs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import javax.imageio.IIOImage;
import javax.imageio.ImageWriter;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;

/** Writes TIFF. */
public final class TiffEncoder implements PageEncoder {
    /** TIFF offsets have 32 bits. The margin is for a page's tags. */
    private static final long MAX_BYTES = (1L << 32) - (1 << 24);

    private final ImageWriter writer = Codecs.jdkWriter(FileFormat.TIFF);
    private final ImageOutputStream stream;

    public TiffEncoder(Path file) throws IOException {
        this.stream = new FileImageOutputStream(file.toFile());
        writer.setOutput(stream);
        writer.prepareWriteSequence(null);
    }

    @Override
    public Set<Aspect> holds() {
        return Set.of(Aspect.PROFILE);
    }

    @Override
    public void write(HostPage page) throws IOException {
        if (stream.length() + page.picture().bytes().capacity() > MAX_BYTES) {
            throw new FileProblem(
                    ImageFileException.Reason.PAGES, "The pages exceed the 4 GiB that a TIFF file holds.");
        }
        writer.writeToSequence(
                new IIOImage(BufferedImages.of(page.picture(), page.metadata().profile()), null, null), null);
    }

    @Override
    public void close() throws IOException {
        writer.dispose();
        stream.close();
    }
}
