package filtersmith.io.internal.tiff;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import filtersmith.PixelType;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.pixels.Picture;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Uses TwelveMonkeys' TIFF reader for the codecs that it does not offer by themselves. */
final class LibraryTiff {
    private LibraryTiff() {}

    /** Decodes LZW or a fax, by presenting the block as a gray file of one strip. */
    static byte[] decodeBlock(byte[] data, Compression.BlockShape shape, TagDirectory page, boolean fax)
            throws IOException {
        int width = fax ? shape.width() : shape.rowBytes();
        TagDirectory tags = page.only(
                        tag -> tag == Tags.COMPRESSION || tag == Tags.T4_OPTIONS || tag == Tags.T6_OPTIONS)
                .putLong(Tags.WIDTH, width)
                .putLong(Tags.HEIGHT, shape.rows())
                .putShort(Tags.BITS, fax ? 1 : Byte.SIZE)
                .putShort(Tags.PHOTOMETRIC, Photometry.BLACK_IS_ZERO)
                .putLong(Tags.STRIP_OFFSETS, DirectoryWriter.HEADER_BYTES)
                .putLong(Tags.STRIP_BYTES, data.length);
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        try (ImageInputStream in =
                new MemoryCacheImageInputStream(new ByteArrayInputStream(DirectoryWriter.toBytes(tags, data))) {
                    @Override
                    public long length() {
                        return claimedLength();
                    }
                }) {
            reader.setInput(in);
            return ((DataBufferByte) reader.read(0).getRaster().getDataBuffer()).getData();
        } catch (EOFException end) {
            throw TiffInput.damaged("a strip or tile is truncated");
        } finally {
            reader.dispose();
        }
    }

    /** Returns the gray or RGB of a whole page of old-style JPEG, Lab, or subsampled YCbCr in planes. */
    static Picture decodePage(Path file, PagePlace place, BlockReader page) throws IOException {
        if (place.link() < 0 || place.slice() > 0 || page.coding().type().bytes() > 2) {
            throw new FileProblem("This kind of old-style JPEG, Lab or YCbCr cannot be read. Save it as RGB.");
        }
        Picture target = page.blank(page.bounds());
        boolean jpeg = page.compression() == Compression.OLD_JPEG;
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        try (ImageInputStream in = new FileImageInputStream(file.toFile()) {
            @Override
            public long length() {
                return claimedLength();
            }
        }) {
            reader.setInput(in);
            reader.addIIOReadWarningListener(PictureBlocks::refuseLostPixels);
            ImageReadParam settings = reader.getDefaultReadParam();
            if (jpeg && target.channels() == 3 && target.type() == PixelType.U8) {
                // Into an image with the file's profile, the JPEG decoder would convert the samples.
                settings.setDestination(
                        new BufferedImage(target.width(), target.height(), BufferedImage.TYPE_3BYTE_BGR));
            }
            Raster raster = reader.read(place.link(), settings).getRaster();
            if (raster.getNumBands() != target.channels()) {
                throw TiffInput.damaged("its tags and its data differ in the number of bands");
            }
            int[] row = new int[target.width() * target.channels()];
            for (int y = 0; y < target.height(); y++) {
                raster.getPixels(0, y, target.width(), 1, row);
                for (int i = 0; i < row.length; i++) {
                    target.setSample(y * row.length + i, row[i]);
                }
            }
            return target;
        } finally {
            reader.dispose();
        }
    }

    /** Given the true length, the reader refuses what is compressed more than 512 times, as blank scans are. */
    private static long claimedLength() {
        return 1L << 40;
    }
}
