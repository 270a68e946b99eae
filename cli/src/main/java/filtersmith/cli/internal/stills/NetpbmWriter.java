package filtersmith.cli.internal.stills;

import filtersmith.PixelType;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.PageWriter;
import filtersmith.cli.internal.files.Picture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Writes binary PGM and PPM, with the input's maxval. */
record NetpbmWriter(OutputStream out, Consumer<String> notices) implements PageWriter {
    @Override
    public void write(Page page) throws IOException {
        Picture picture = page.picture();
        int maxval = page.maxval().orElse(Picture.white(picture.type()));
        int clamped = picture.clampTo(maxval);
        if (clamped > 0) {
            notices.accept(clamped + " samples were lowered to the maxval of " + maxval + ". PNG or TIFF keeps them.");
        }
        ByteBuffer samples = picture.bytes();
        if (picture.type() == PixelType.U16) {
            samples = ByteBuffer.allocate(samples.capacity());
            samples.asCharBuffer().put(picture.bytes().asCharBuffer());
        }
        String header = (picture.hasColour() ? "P6\n" : "P5\n") + picture.width() + " " + picture.height() + "\n"
                + maxval + "\n";
        out.write(header.getBytes(StandardCharsets.US_ASCII));
        out.write(samples.array());
    }
}
