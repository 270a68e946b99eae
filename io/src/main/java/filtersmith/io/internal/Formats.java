package filtersmith.io.internal;

import filtersmith.io.FileFormat;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.files.FolderDraft;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.netpbm.NetpbmReader;
import filtersmith.io.internal.netpbm.NetpbmWriter;
import filtersmith.io.internal.stills.BmpDecoder;
import filtersmith.io.internal.stills.BmpEncoder;
import filtersmith.io.internal.stills.GifDecoder;
import filtersmith.io.internal.stills.JpegDecoder;
import filtersmith.io.internal.stills.JpegEncoder;
import filtersmith.io.internal.stills.PngDecoder;
import filtersmith.io.internal.stills.PngPages;
import filtersmith.io.internal.stills.SinglePage;
import filtersmith.io.internal.stills.WebpDecoder;
import filtersmith.io.internal.tiff.TiffDecoder;
import filtersmith.io.internal.tiff.TiffEncoder;
import filtersmith.io.internal.zarr.ZarrEncoder;
import java.io.IOException;
import java.util.function.Consumer;

/** Finds the decoder and encoder of each still format. */
public final class Formats {
    private Formats() {}

    public static PageDecoder decoder(FileFormat format, InputFile file, Findings findings) throws IOException {
        return switch (format) {
            case PNG -> FileProblem.decoding(format, () -> PngDecoder.open(file.seekable(), findings));
            case JPEG -> new SinglePage(format, () -> JpegDecoder.read(file.seekable(), findings));
            case WEBP -> FileProblem.decoding(format, () -> WebpDecoder.open(file.seekable(), findings));
            case GIF -> FileProblem.decoding(format, () -> GifDecoder.open(file.seekable(), findings));
            case BMP -> new SinglePage(format, () -> BmpDecoder.read(file.seekable(), findings));
            case TIFF -> TiffDecoder.open(file, findings);
            case ZARR -> throw new IllegalArgumentException("A Zarr store is no file.");
            case PGM, PPM, PBM, PAM, PNM -> new NetpbmReader(file, findings);
            case Y4M, RAW -> throw new FileProblem("This is a video. Use a VideoReader.");
        };
    }

    /** Opens an empty file. The encoder tells {@code losses} a sentence for each thing that it leaves out, or {@code lose} its name. */
    public static PageEncoder encoder(
            FileFormat format, OutputFile file, WriteOptions options, Consumer<String> losses, Consumer<String> lose)
            throws IOException {
        return switch (format) {
            case PNG -> new PngPages(file, losses);
            case JPEG -> new JpegEncoder(file.stream(), options, losses);
            case WEBP -> throw new FileProblem("WebP is only read. Write a .png or .jpg file.");
            case GIF -> throw new FileProblem("GIF is only read, since it holds just 256 colours. Write a .png file.");
            case BMP -> new BmpEncoder(file.stream(), losses);
            case TIFF -> new TiffEncoder(file.seekable(), isNamedOme(file), losses);
            case ZARR -> {
                if (!(file instanceof FolderDraft)) {
                    throw new FileProblem(
                            "A Zarr store is a folder, so it cannot go into a stream. Name a folder, or write TIFF.");
                }
                yield new ZarrEncoder(file.seekable(), options.zarr(), losses, lose);
            }
            case PGM, PPM, PBM, PAM, PNM -> new NetpbmWriter(format, file.stream(), losses);
            case Y4M, RAW -> throw new FileProblem("This is a video format. Use a VideoWriter.");
        };
    }

    private static boolean isNamedOme(OutputFile file) {
        return file instanceof OutputFile.Draft draft
                && draft.target().toString().matches("(?is).*\\.ome\\.tiff?");
    }
}
