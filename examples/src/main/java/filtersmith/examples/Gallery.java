package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.Image8uC3;
import filtersmith.Mask;
import filtersmith.examples.pictures.Pictures;
import filtersmith.filters.BilateralFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ChannelSwapFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.filters.Derivative;
import filtersmith.filters.DerivativeTo16sFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.ErodeFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.GrayFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.MorphologicalGradientFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.ThresholdFilter;
import filtersmith.filters.UnsharpMaskFilter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes the manual's pictures of the built-in filters. */
public final class Gallery {
    private Gallery() {}

    /** Returns the pictures by file name. The device keeps the images until it is closed. */
    static Map<String, Image> pictures(Device device) {
        Image8uC3 photo = Image8uC3.from(Pictures.sample(), device);
        Image8uC3 detail = photo.roi(260, 200, 200, 150);
        Image8uC1 gray = GrayFilter.ofRgb().apply(photo).roi(260, 200, 200, 150);
        Mask disk = Mask.disk(4);

        Map<String, Image> pictures = new LinkedHashMap<>();
        pictures.put("original", detail);
        pictures.put("box", BoxFilter.of(Mask.square(9)).apply(detail));
        pictures.put("gaussian", GaussianFilter.of(2.5).apply(detail));
        pictures.put("median", MedianFilter.of(Mask.square(7)).apply(detail));
        pictures.put("bilateral", BilateralFilter.of(4, 25).apply(detail));
        pictures.put("unsharp-mask", UnsharpMaskFilter.of(2, 1.5).apply(detail));
        pictures.put("sobel", signed(Derivative.sobelX(), gray, 0.25));
        pictures.put("laplacian", signed(Derivative.laplacian(), gray, 0.75));
        pictures.put("dilate", DilateFilter.of(Mask.disk(2)).apply(detail));
        pictures.put("erode", ErodeFilter.of(Mask.disk(2)).apply(detail));
        pictures.put("open", MorphologyFilter.open(disk).apply(detail));
        pictures.put("close", MorphologyFilter.close(disk).apply(detail));
        pictures.put("top-hat", MorphologyFilter.topHat(disk).apply(detail));
        pictures.put("gradient", MorphologicalGradientFilter.of(Mask.square(3)).apply(detail));
        pictures.put("threshold", ThresholdFilter.binary(127, 255).apply(gray));
        pictures.put("channel-swap", ChannelSwapFilter.redAndBlue().apply(detail));

        Image8uC3 balls = photo.roi(200, 140, 390, 260);
        pictures.put("before", balls);
        pictures.put("after", SharpenFilter.of(0.5f).apply(balls));
        return pictures;
    }

    /** Shows 0 as middle gray. */
    private static Image8uC1 signed(Derivative derivative, Image8uC1 gray, double scale) {
        return ConvertTo8uFilter.of(scale, 128)
                .apply(DerivativeTo16sFilter.of(derivative).apply(gray));
    }

    /** Writes {@code docs/images}, when run in the repository's root. */
    public static void main(String[] args) {
        try (Device device = Device.best()) {
            pictures(device)
                    .forEach((name, image) ->
                            Pictures.write(image.toBufferedImage(), Path.of("docs", "images", name + ".png")));
        }
    }
}
