package filtersmith;

import filtersmith.internal.Access;
import filtersmith.internal.Backend;
import filtersmith.internal.BorderRule;
import filtersmith.internal.Pixels;
import filtersmith.internal.View;
import filtersmith.spi.NumberKind;

/** Opens this package's private side to {@link Access}. */
final class Internals implements Access.Bridge {
    @Override
    public Backend backend(Device device) {
        device.checkOpen();
        return device.backend();
    }

    @Override
    public Device device(Backend backend) {
        return new Device(backend, "");
    }

    @Override
    public View view(Image image) {
        return image.openView();
    }

    @Override
    public Image image(Device device, View view, boolean owner) {
        return owner ? Image.owning(device, view) : TypedImages.create(Allocation.borrowed(device), view, false);
    }

    @Override
    public Image alias(Image owner, View view) {
        return owner.alias(view);
    }

    @Override
    public BorderRule rule(Border border) {
        return border.rule();
    }

    @Override
    public Object window(NumberKind kind, Pixels pixels, Mask mask, int x, int y, int channel) {
        return switch (kind) {
            case INT, LONG -> new IntWindow(pixels, mask, x, y, channel);
            case FLOAT -> new FloatWindow(pixels, mask, x, y, channel);
            case DOUBLE -> new DoubleWindow(pixels, mask, x, y, channel);
        };
    }

    @Override
    public Object sampler(NumberKind kind, Pixels pixels, int channel) {
        return switch (kind) {
            case INT, LONG -> new IntSampler(pixels, channel);
            case FLOAT -> new FloatSampler(pixels, channel);
            case DOUBLE -> new DoubleSampler(pixels, channel);
        };
    }
}
