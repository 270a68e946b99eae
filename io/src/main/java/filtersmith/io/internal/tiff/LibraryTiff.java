package filtersmith.io.internal.tiff;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import filtersmith.PixelType;
import filtersmith.Region;
import filtersmith.Size;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.files.RangeStream;
import filtersmith.io.internal.pixels.Picture;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Uses TwelveMonkeys' TIFF reader for the codecs that it does not offer by themselves. */
final class LibraryTiff {
    private static final int BAND_BYTES = 8 << 20;

    private LibraryTiff() {}

    /** Decodes LZW or a fax, by presenting the block as a gray file of one strip. */
    static byte[] decodeBlock(byte[] data, Compression.BlockShape shape, TagDirectory page, boolean fax)
            throws IOException {
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        try (ImageInputStream in = oneStrip(data, shape, page, fax)) {
            reader.setInput(in);
            return ((DataBufferByte) reader.read(0).getRaster().getDataBuffer()).getData();
        } catch (EOFException end) {
            throw TiffInput.damaged("a strip or tile is truncated");
        } finally {
            reader.dispose();
        }
    }

    /** Does the same as a stream. The reader has one, but gives only whole images. */
    static InputStream openBlock(InputStream data, Compression.BlockShape shape, TagDirectory page, boolean fax)
            throws IOException {
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        try (ImageInputStream in = oneStrip(new byte[1], shape, page, fax)) {
            reader.setInput(in);
            int width = reader.getWidth(0);
            Method open = reader.getClass()
                    .getDeclaredMethod(
                            "createDecompressorStream", int.class, int.class, int.class, int.class, InputStream.class);
            open.setAccessible(true);
            return (InputStream) open.invoke(reader, page.integer(Tags.COMPRESSION, 1), width, shape.rows(), 1, data);
        } catch (InvocationTargetException damage) {
            throw new IOException(damage.getCause());
        } catch (ReflectiveOperationException otherVersion) {
            throw new FileProblem("This version of TwelveMonkeys cannot read large strips in parts. Use the one that"
                    + " filtersmith-io asks for.");
        } finally {
            reader.dispose();
        }
    }

    private static ImageInputStream oneStrip(byte[] data, Compression.BlockShape shape, TagDirectory page, boolean fax)
            throws IOException {
        TagDirectory tags = page.only(
                        tag -> tag == Tags.COMPRESSION || tag == Tags.T4_OPTIONS || tag == Tags.T6_OPTIONS)
                .putLong(Tags.WIDTH, fax ? shape.width() : shape.rowBytes())
                .putLong(Tags.HEIGHT, shape.rows())
                .putShort(Tags.BITS, fax ? 1 : Byte.SIZE)
                .putShort(Tags.PHOTOMETRIC, Photometry.BLACK_IS_ZERO)
                .putLong(Tags.STRIP_OFFSETS, DirectoryWriter.HEADER_BYTES)
                .putLong(Tags.STRIP_BYTES, data.length);
        return new MemoryCacheImageInputStream(new ByteArrayInputStream(DirectoryWriter.toBytes(tags, data))) {
            @Override
            public long length() {
                return claimedLength();
            }
        };
    }

    /** Returns bands of the whole width, which are large because the reader may begin again for each. */
    static Size chunk(BlockReader page) {
        Size size = page.shape().size();
        long rows = BAND_BYTES / ((long) size.width() * page.shape().pixelBytes());
        return new Size(size.width(), (int) Math.max(1, Math.min(size.height(), rows)));
    }

    /** Returns the gray or RGB of old-style JPEG, Lab, or subsampled YCbCr in planes. */
    static Picture decodeRegion(TiffInput file, PagePlace place, BlockReader page, Region region) throws IOException {
        Picture rows = decodeRows(file, place, page, region.y(), region.height());
        return rows.width() == region.width()
                ? rows
                : rows.cropped(new Region(region.x(), 0, region.width(), region.height()));
    }

    private static Picture decodeRows(TiffInput file, PagePlace place, BlockReader page, int top, int rows)
            throws IOException {
        if (place.link() < 0 || place.slice() > 0 || page.coding().type().bytes() > 2) {
            throw new FileProblem("This kind of old-style JPEG, Lab or YCbCr cannot be read. Save it as RGB.");
        }
        Rectangle area = new Rectangle(0, top, page.shape().size().width(), rows);
        Picture target = page.blank(area);
        boolean jpeg = page.compression() == Compression.OLD_JPEG;
        ImageReader reader = new TIFFImageReaderSpi().createReaderInstance(null);
        try (ImageInputStream in = new RangeStream(file.shared(), claimedLength())) {
            reader.setInput(in);
            reader.addIIOReadWarningListener(PictureBlocks::refuseLostPixels);
            ImageReadParam settings = reader.getDefaultReadParam();
            if (rows < page.shape().size().height()) {
                settings.setSourceRegion(area);
            }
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
