package filtersmith.cli.internal.steps;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.io.Page;
import java.util.List;

/** Takes pictures through the steps on one device, and looks after their alpha. */
public final class Pipeline {
    /** What happens to an alpha channel. */
    public enum Alpha {
        KEEP,
        FILTER,
        DROP
    }

    private final List<Step> steps;
    private final Border border;
    private final Alpha alpha;
    private final Device device;

    public Pipeline(List<Step> steps, Border border, Alpha alpha, Device device) {
        this.steps = steps;
        this.border = border;
        this.alpha = alpha;
        this.device = device;
    }

    public Device device() {
        return device;
    }

    public Border border() {
        return border;
    }

    public boolean hasSteps() {
        return !steps.isEmpty();
    }

    /** Returns the steps as one filter for the frames of a video, or for their planes. */
    public ImageFilter forFrames(PixelType type, boolean rgb, boolean intoVideo) {
        Variant frames = new Variant(type, rgb ? Layout.C3 : Layout.C1);
        return intoVideo ? new CheckedForVideo(chain(frames), frames, alpha == Alpha.DROP) : chain(frames);
    }

    /** Returns a new page, which the caller closes. */
    public Page apply(Page page) {
        List<Image> results = page.images().stream().map(this::apply).toList();
        return switch (alpha) {
            case KEEP -> page.with(results);
            case DROP -> page.with(results, null);
            case FILTER ->
                page.with(
                        results,
                        page.alpha()
                                .filter(unused -> results.get(0).layout().channels() < 4)
                                .map(this::filterAlpha)
                                .orElse(null));
        };
    }

    /** Returns a new image. If it has lost its alpha, the page supplies the input's. */
    public Image apply(Image image) {
        if (image.layout() != Layout.AC4) {
            return filter(image);
        }
        if (alpha == Alpha.KEEP && prefersAc4(image.type())) {
            return withLayout(filter(image), Layout.AC4, Layout.C3);
        }
        try (Image input = HostSamples.of(image).as(alpha == Alpha.FILTER ? Layout.C4 : Layout.C3)) {
            return filter(input);
        }
    }

    private Image filterAlpha(Image opacity) {
        return withLayout(filter(opacity), Layout.C3, Layout.C1);
    }

    private static Image withLayout(Image image, Layout unwanted, Layout instead) {
        if (image.layout() != unwanted) {
            return image;
        }
        try (image) {
            return HostSamples.of(image).as(instead);
        }
    }

    /** Steps that know only C3 can filter the colours of RGBA just as well. */
    private boolean prefersAc4(PixelType type) {
        return steps.isEmpty() || fits(new Variant(type, Layout.AC4)) || !fits(new Variant(type, Layout.C3));
    }

    private boolean fits(Variant input) {
        try {
            chain(input);
            return true;
        } catch (Failure mismatch) {
            return false;
        }
    }

    private ImageFilter chain(Variant input) {
        return Chains.of(steps, border, input);
    }

    private Image filter(Image image) {
        if (!steps.isEmpty()) {
            return chain(new Variant(image.type(), image.layout())).run(image);
        }
        Image copy = Image.allocate(image.type(), image.layout(), image.width(), image.height(), device);
        image.copyTo(copy);
        return copy;
    }
}
