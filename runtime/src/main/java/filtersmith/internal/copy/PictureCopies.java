package filtersmith.internal.copy;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.backend.heap.SampleBytes;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;

/** Copies between an image and a BufferedImage. A copy that would lose anything is refused before it writes. */
public final class PictureCopies {
    private final View view;
    private final PictureRows rows;
    private final PictureFormat imageFormat;
    private final PictureFormat pictureFormat;
    private final double[] imageRow;
    private final double[] pictureRow;

    private PictureCopies(View view, BufferedImage picture) {
        requireNonNull(picture, "picture");
        if (picture.getWidth() != view.width() || picture.getHeight() != view.height()) {
            throw new IllegalArgumentException(
                    "The image is " + view.width() + "x" + view.height() + ", but the BufferedImage is "
                            + picture.getWidth() + "x" + picture.getHeight()
                            + ". Copy a region of the larger one, with the image's roi or the BufferedImage's getSubimage.");
        }
        this.view = view;
        this.rows = new PictureRows(picture);
        this.imageFormat = PictureFormat.of(view);
        this.pictureFormat = rows.format();
        this.imageRow = new double[view.width() * imageFormat.bands()];
        this.pictureRow = new double[view.width() * pictureFormat.bands()];
    }

    public static void upload(BufferedImage picture, Backend backend, View view) {
        PictureCopies copies = new PictureCopies(view, picture);
        if (VerbatimRows.suits(picture, copies.rows, view)) {
            Staging.upload(backend, view, new VerbatimRows(picture, view.type())::read);
        } else {
            copies.uploadTo(backend);
        }
    }

    public static void download(Backend backend, View view, BufferedImage picture) {
        PictureCopies copies = new PictureCopies(view, picture);
        if (VerbatimRows.suits(picture, copies.rows, view)) {
            Staging.download(backend, view, new VerbatimRows(picture, view.type())::write);
        } else {
            copies.downloadFrom(backend);
        }
    }

    private void uploadTo(Backend backend) {
        if (!imageFormat.holds(pictureFormat.type()) || (pictureFormat.colour() && !imageFormat.colour())) {
            throw imageTooNarrow("samples");
        }
        double opaque = rows.opaque();
        for (int y = 0; pictureFormat.alpha() && !imageFormat.alpha() && y < view.height(); y++) {
            rows.read(y, pictureRow);
            if (!isOpaque(pictureRow, pictureFormat, opaque)) {
                throw imageTooNarrow("transparency");
            }
        }
        Staging.upload(backend, view, (y, bytes) -> {
            rows.read(y, pictureRow);
            convert(pictureRow, pictureFormat, imageRow, imageFormat, opaque);
            encode(bytes);
        });
    }

    private void downloadFrom(Backend backend) {
        if (!rows.hasFullDepth()
                || !pictureFormat.holds(imageFormat.type())
                || (imageFormat.colour() && !pictureFormat.colour())) {
            throw pictureTooNarrow("samples");
        }
        if (imageFormat.alpha() && !pictureFormat.alpha()) {
            Staging.download(backend, view, (y, bytes) -> {
                decode(bytes);
                if (!isOpaque(imageRow, imageFormat, view.type().opaque())) {
                    throw pictureTooNarrow("transparency");
                }
            });
        }
        double opaque = rows.opaque();
        Staging.download(backend, view, (y, bytes) -> {
            decode(bytes);
            convert(imageRow, imageFormat, pictureRow, pictureFormat, opaque);
            rows.write(y, pictureRow);
        });
    }

    private void encode(ByteBuffer bytes) {
        int size = view.type().bytes();
        for (int i = 0; i < imageRow.length; i++) {
            SampleBytes.write(bytes.array(), bytes.arrayOffset() + i * size, view.type(), imageRow[i]);
        }
    }

    private void decode(ByteBuffer bytes) {
        int size = view.type().bytes();
        for (int i = 0; i < imageRow.length; i++) {
            imageRow[i] = SampleBytes.read(bytes.array(), bytes.arrayOffset() + i * size, view.type());
        }
    }

    private static void convert(double[] from, PictureFormat source, double[] to, PictureFormat target, double opaque) {
        if (source.bands() == target.bands()) {
            System.arraycopy(from, 0, to, 0, from.length);
            return;
        }
        int colours = target.colour() ? 3 : 1;
        for (int pixel = 0, next = 0; pixel < from.length; pixel += source.bands()) {
            for (int colour = 0; colour < colours; colour++) {
                to[next++] = from[source.colour() ? pixel + colour : pixel];
            }
            if (target.alpha()) {
                to[next++] = source.alpha() ? from[pixel + source.bands() - 1] : opaque;
            }
        }
    }

    private static boolean isOpaque(double[] row, PictureFormat format, double opaque) {
        for (int i = format.bands() - 1; i < row.length; i += format.bands()) {
            if (row[i] != opaque) {
                return false;
            }
        }
        return true;
    }

    private IllegalArgumentException imageTooNarrow(String lost) {
        return new IllegalArgumentException("An Image" + view.shape().variant() + " cannot hold the "
                + lost + " of this BufferedImage, which is " + pictureFormat + ". Use Image"
                + pictureFormat.type().label() + pictureFormat.layout() + ", or let Image.from choose.");
    }

    private IllegalArgumentException pictureTooNarrow(String lost) {
        return new IllegalArgumentException("This BufferedImage, which is "
                + (rows.hasFullDepth() ? pictureFormat : "indexed or has a depth that no pixel type matches")
                + ", cannot hold the " + lost + " of the " + view.shape()
                + " image. Use toBufferedImage(), or convert the image first.");
    }
}
