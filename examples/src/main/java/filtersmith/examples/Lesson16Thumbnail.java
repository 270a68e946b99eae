package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uAC4;
import filtersmith.Image8uC3;
import filtersmith.ImageFilter;
import filtersmith.ResizeMethod;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.AlphaWeights;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.OverlayFilter;
import filtersmith.filters.ResizeFilter;
import java.util.Arrays;
import java.util.List;

/**
 * Lesson 16: a thumbnail with transparency. A transparent pixel still has a colour, here the green of a studio's screen.
 * A plain resize mixes that into the edges as a fringe. Weighting the colours by alpha keeps it out.
 */
public final class Lesson16Thumbnail {
    /** It keeps the proportions, and is antialiased. */
    static final ImageFilter PLAIN = ResizeFilter.fit(96, 96, ResizeMethod.LANCZOS);

    static final ImageFilter WEIGHTED = MissingPixelsFilter.of(PLAIN).withAlpha(AlphaWeights.FOURTH_CHANNEL);

    private Lesson16Thumbnail() {}

    static Image run(ImageFilter resize, Device device) {
        try (Image8uAC4 cutOut = Scenes.cutOut(device)) {
            return resize.run(cutOut);
        }
    }

    /** Returns the thumbnail as a dark page would show it, enlarged so that its pixels can be seen. */
    static Image onDarkPage(Image thumbnail) {
        byte[] gray = new byte[3 * thumbnail.width() * thumbnail.height()];
        Arrays.fill(gray, (byte) 40);
        try (Image page = Image8uC3.from(gray, thumbnail.width(), thumbnail.height(), thumbnail.device())) {
            return OverlayFilter.at(0, 0)
                    .then(ResizeFilter.fit(576, 576, ResizeMethod.NEAREST))
                    .run(List.of(page, thumbnail));
        }
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Image plain = run(PLAIN, device);
                Image weighted = run(WEIGHTED, device)) {
            Pictures.save("16-thumbnail", weighted);
            Pictures.save("16-fringed", onDarkPage(plain));
            Pictures.save("16-clean", onDarkPage(weighted));
        }
    }
}
