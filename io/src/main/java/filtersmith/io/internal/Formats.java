package filtersmith.io.internal;

import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException.Reason;
import filtersmith.io.WriteOptions;
import filtersmith.io.internal.files.InputFile;
import filtersmith.io.internal.files.OutputFile;
import filtersmith.io.internal.imageio.ImageIoReader;
import filtersmith.io.internal.imageio.ImageIoWriter;
import filtersmith.io.internal.netpbm.NetpbmReader;
import filtersmith.io.internal.netpbm.NetpbmWriter;
import filtersmith.io.internal.tiff.TiffDecoder;
import filtersmith.io.internal.tiff.TiffEncoder;
import java.io.IOException;
import java.util.function.Consumer;

/** Finds the decoder and encoder of each still format. */
public final class Formats {
    private Formats() {}

    public static PageDecoder decoder(FileFormat format, InputFile file, Findings findings) throws IOException {
        return switch (format) {
            case PNG, JPEG, BMP -> ImageIoReader.open(format, file.seekable(), findings);
            case TIFF -> TiffDecoder.open(file.seekable(), findings);
            case PGM, PPM, PBM, PAM, PNM -> new NetpbmReader(file, findings);
            case Y4M, RAW -> throw new FileProblem("This is a video. Use a VideoReader.");
        };
    }

    /** Opens an empty file. The encoder tells {@code losses} a sentence for each thing that it leaves out. */
    public static PageEncoder encoder(FileFormat format, OutputFile file, WriteOptions options, Consumer<String> losses)
            throws IOException {
        return switch (format) {
            case PNG, JPEG, BMP -> new ImageIoWriter(format, file.seekable(), options.quality());
            case TIFF -> new TiffEncoder(file.seekable(), losses);
            case PGM, PPM, PBM, PAM, PNM -> new NetpbmWriter(format, file.stream(), losses);
            case Y4M, RAW -> throw new FileProblem("This is a video format. Use a VideoWriter.");
        };
    }

    public static FileProblem unknown() {
        return new FileProblem(Reason.UNKNOWN_FORMAT, "This is not a PNG, JPEG, TIFF, BMP, Netpbm or Y4M file.");
    }
}
